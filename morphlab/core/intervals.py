"""Bootstrap confidence intervals for the mean of per-row scores."""

from collections.abc import Hashable, Sequence

import numpy as np

RESAMPLES, AT_ONCE = 2000, 50


def interval(values: Sequence[float], groups: Sequence[Hashable] | None = None) -> tuple[float, float]:
    """The 95% percentile interval of the mean. The same input always gives the same interval.

    Rows of one group, such as the forms of a lemma, succeed or fail together, so whole groups are
    resampled. For a paired comparison, pass the differences of two systems on the same rows.
    With a single group the interval is the mean alone, and with no rows it is NaN.
    """
    if not len(values):
        return np.nan, np.nan
    numbers: dict[Hashable, int] = {}
    labels = range(len(values)) if groups is None else groups
    members = [numbers.setdefault(label, len(numbers)) for label in labels]
    totals, sizes = np.bincount(members, weights=values), np.bincount(members)
    # Groups with the same total and size are interchangeable. Drawing a count for each kind makes a
    # million right-or-wrong rows as quick to resample as two.
    kinds, counts = np.unique(np.column_stack([totals, sizes]), axis=0, return_counts=True)
    shares = counts / len(sizes)
    random = np.random.default_rng(0)
    draws = (random.multinomial(len(sizes), shares, AT_ONCE) for _ in range(RESAMPLES // AT_ONCE))
    sums = np.concatenate([draw @ kinds for draw in draws])
    low, high = np.percentile(sums[:, 0] / sums[:, 1], [2.5, 97.5])
    return float(low), float(high)
