"""How far speakers agree."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.stats import rankdata


def ordinal_alpha(items: Iterable[Sequence[float]]) -> float | None:
    """Return Krippendorff's alpha for ordinal data, from the ratings that each item got.

    It is 1 for full agreement and 0 for that of chance. It is None if no item has two ratings, or all are
    the same. The ordinal distance of two ratings is the difference of their mean ranks, so alpha compares
    the variance of the ranks within items with their variance over all.
    """
    paired = [ratings for ratings in items if len(ratings) > 1]
    ranks = rankdata([rating for ratings in paired for rating in ratings])
    if len(set(ranks)) < 2:
        return None
    groups = np.split(ranks, np.cumsum([len(ratings) for ratings in paired[:-1]], dtype=int))
    within = sum(len(group) * group.var(ddof=1) for group in groups) / len(ranks)
    return float(1 - within / ranks.var(ddof=1))
