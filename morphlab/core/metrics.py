"""The measures of the MRL 2022 shared task, with chrF beside them."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from morphlab.core.errors import UserError
from morphlab.core.tags import split_tags, tag_paths

LEMMA_WEIGHT = 3


def row_scores(gold: str, predicted: str, task: str) -> dict[str, float]:
    """The scores of one answer. Exact match and F1 are in percent."""
    gold, predicted = _comparable(gold), _comparable(predicted)
    scores: dict[str, float] = {
        "exact_match": 100.0 * (gold == predicted),
        "edit_distance": Levenshtein.distance(gold, predicted),
        "edit_distance_bytes": Levenshtein.distance(gold.encode(), predicted.encode()),
    }
    if task == "analysis":
        scores["f1"] = _analysis_f1(gold, predicted)
    return scores


def score(gold: Sequence[str], predicted: Sequence[str], task: str) -> dict[str, float]:
    """The number of rows, the means of their scores, and chrF over all of them."""
    from morphlab.core.chrf import chrf

    rows = [row_scores(*pair, task) for pair in zip(gold, predicted, strict=True)]
    if not rows:
        return {"n": 0}
    means = {key: fmean(row[key] for row in rows) for key in rows[0]}
    pairs = zip(map(_comparable, gold), map(_comparable, predicted), strict=True)
    return {"n": len(rows), **means, "chrf": chrf(pairs)}


def closest_golds(
    questions: Sequence[Hashable], golds: Sequence[str], predictions: Sequence[str], task: str
) -> list[str]:
    """Find for each row the gold nearest to its prediction, among those listed for the same question.

    A tie goes to the row's own gold, and a row without gold stays without. Analysis keeps each row's own
    gold, as the shared task's scorer does, but does not ask for a `;` at its end.
    """
    if task == "analysis":
        pairs = zip(golds, predictions, strict=True)
        return [gold if answer.rstrip().endswith(";") else gold.removesuffix(";") for gold, answer in pairs]
    listed: dict[Hashable, dict[str, str]] = {}
    for question, gold in zip(questions, golds, strict=True):
        if gold:
            listed.setdefault(question, {})[_comparable(gold)] = gold
    return [
        gold and _closest(gold, listed[question], _comparable(predicted))
        for question, gold, predicted in zip(questions, golds, predictions, strict=True)
    ]


def _closest(own: str, listed: dict[str, str], predicted: str) -> str:
    if len(listed) == 1:
        return own
    if predicted in listed:
        return listed[predicted]
    return min(own, *listed.values(), key=lambda gold: Levenshtein.distance(_comparable(gold), predicted))


def _comparable(answer: str) -> str:
    """Compose decomposed accents. Marks in any other order, as in the Hebrew gold, stay as they are."""
    answer = answer.rstrip()
    return unicodedata.normalize("NFC", answer) if unicodedata.is_normalized("NFD", answer) else answer


def _analysis_f1(gold: str, predicted: str) -> float:
    try:
        (gold_lemma, gold_features), (lemma, features) = _features(gold), _features(predicted)
    except UserError:  # an unclosed bracket
        return 0.0
    overlap = len(set(gold_features) & set(features)) + LEMMA_WEIGHT * (lemma == gold_lemma)
    return 200 * overlap / (len(gold_features) + len(features) + 2 * LEMMA_WEIGHT)


def _features(analysis: str) -> tuple[str, list[tuple[str, ...]]]:
    """The first word, and the innermost names of all that follows: `NOM(3,SG)` gives NOM-3 and NOM-SG."""
    lemma, *rest = re.split("[; ]", analysis, maxsplit=1)
    features: list[tuple[str, ...]] = []
    for tag in split_tags("".join(rest)):
        paths = tag_paths(tag)
        parents = {path[:-1] for path in paths}
        features += [path for path in paths if path not in parents]
    return lemma, features
