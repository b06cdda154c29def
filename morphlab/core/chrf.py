"""sacrebleu's chrF in flat memory. Its own `corpus_score` holds the n-grams of every row at once."""

from collections.abc import Iterable
from operator import add

from sacrebleu.metrics import CHRF


def chrf(pairs: Iterable[tuple[str, str]]) -> float:
    """The score of all the pairs of a gold and a predicted answer together."""
    metric = CHRF()
    totals = [0] * (3 * metric.char_order)
    for gold, predicted in pairs:
        if gold == predicted:  # for each order, the two sides' n-grams and the shared ones are all the same
            letters = len("".join(gold.split()))
            counts = [max(0, letters - order) for order in range(metric.char_order) for _ in range(3)]
        else:
            (counts,) = metric._extract_corpus_statistics([predicted], [[gold]])
        totals = list(map(add, totals, counts))
    return metric._compute_score_from_stats(totals).score
