"""How well the model predicted the speakers' ratings."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr

from morphlab.api.ratings.key import Keyed
from morphlab.api.surveys.items import BANDS
from morphlab.core.intervals import interval

FEWEST_FRAMES = 5
"""With fewer, resampling them says too little for an interval."""


class Prediction(NamedTuple):
    """A figure is None where the ratings are too few, or too alike, to give it."""

    correlation: float | None
    """Spearman's rho of the model's scores and the mean ratings, over all frames."""
    pairs: int
    """The pairs of items that have one frame and different mean ratings."""
    ordered: float | None
    """The share of those pairs that the model ranked as the speakers did. Chance gives 0.5."""
    interval: tuple[float, float] | None
    """The 95% interval of that share, from resampling frames."""
    bands: dict[str, float]
    """The mean rating of the likely, borderline and unlikely items."""


def prediction(rated: Sequence[tuple[Keyed, float]]) -> Prediction:
    """Compare the key's items with their mean ratings."""
    scores, means = [item.score for item, _ in rated], [mean for _, mean in rated]
    varies = len(rated) > 2 and len(set(scores)) > 1 and len(set(means)) > 1
    by_frame, by_band = defaultdict(list), defaultdict(list)
    for item, mean in sorted(rated, key=lambda one: one[0].rank):
        by_frame[item.frame].append(mean)
        by_band[item.band].append(mean)
    pairs = [
        (frame, float(higher > lower))
        for frame, own in by_frame.items()
        for higher, lower in combinations(own, 2)
        if higher != lower
    ]
    frames, right = [frame for frame, _ in pairs], [right for _, right in pairs]
    return Prediction(
        float(spearmanr(scores, means).statistic) if varies else None,
        len(pairs),
        fmean(right) if pairs else None,
        interval(right, frames) if len(set(frames)) >= FEWEST_FRAMES and len(set(right)) > 1 else None,
        {band: fmean(by_band[band]) for band in BANDS if band in by_band},
    )
