"""What the counts say about each candidate for a blank, as features for the mixer."""

import numpy as np

from morphlab.data.frames.frame import WORD
from morphlab.fillers.counts.concordance import Concordance, Found, Pattern
from morphlab.fillers.counts.lexicon import EDGE, NEW, REACH

PATTERNS = (
    *(Pattern(((offset, "word"),)) for offset in (-1, 1, -2, 2)),
    *(Pattern(((a, "word"), (b, "word"))) for a, b in ((-2, -1), (-1, 1), (1, 2))),
    *(Pattern(((side, "word"), (-side, "beginning"))) for side in (-1, 1)),
    *(Pattern(((side, "ending"),)) for side in (-1, 1)),
    *(Pattern(((side, "ending"),), "ending") for side in (-1, 1)),
    *(Pattern(((side, "word"),), "beginning") for side in (-1, 1)),
)
FEATURES = 4 * len(PATTERNS) + 16


def evidence(concordance: Concordance, window: list[str], words: np.ndarray) -> np.ndarray:
    """(words, FEATURES) for entries of the lexicon. A feature of the frame alone is the same in each row."""
    lexicon, endings = concordance.lexicon, concordance.classes("ending")
    around, counts = lexicon.find(window), lexicon.counts[words]
    keys = [lexicon.keys[word] for word in words]
    company = concordance.company(window)[words]
    neighbours = around[[0, REACH]]
    columns = [
        np.log(counts),
        np.log(concordance.spread[words] / counts),
        np.log(endings.shares[endings.of[words]]),
        np.log([len(key) for key in keys]),
        [key in lexicon.spellings for key in keys],
        np.log(company + 1e-3),
        np.log(company / counts + 1e-6),
        np.isin(words, around),
        np.isin(words, neighbours),
        np.isin(endings.of[words], endings.of[around[lexicon.is_word[around]]]),
        (around == NEW).sum() / max(1, (around != EDGE).sum()),
        (around != EDGE).mean(),
        *(neighbours == EDGE),
        *(bool(WORD.match(window[place])) for place in (0, REACH)),
    ]
    for pattern, found in zip(PATTERNS, concordance.search(PATTERNS, window), strict=True):
        columns += _look_up(found, concordance.classes(pattern.pooled).of[words])
    return np.stack(np.broadcast_arrays(*columns), 1, dtype=np.float32)


def _look_up(found: Found, classes: np.ndarray) -> list:
    if not found.total:
        return [0.0] * 4
    at = found.classes.searchsorted(classes).clip(max=len(found.classes) - 1)
    present = found.classes[at] == classes
    repeats = np.log(found.total / len(found.classes))
    return [np.log1p(found.counts[at] * present), found.gains[at] * present, np.log1p(found.total), repeats]
