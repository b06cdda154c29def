"""Two systems compared on the same rows, with the luck of the rows and that of the seeds in one interval."""

from collections import Counter
from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean, variance
from typing import NamedTuple

from scipy.special import stdtrit

from morphlab.core.errors import UserError
from morphlab.core.intervals import interval
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.runs.report.results import HEADLINE, LOWER_IS_BETTER, PARTIAL_CREDIT, Result
from morphlab.runs.report.seen import MARK
from morphlab.runs.report.systems import grouped
from morphlab.runs.report.units import resampled_units


class Comparison(NamedTuple):
    first: Result
    second: Result
    differences: dict[str, float]
    """First minus second."""
    intervals: dict[str, tuple[float, float]]
    """Over the rows, and over the seeds too if `has_seeds`."""

    @property
    def has_seeds(self) -> bool:
        """Whether both systems ran often enough to show what a seed changes."""
        return min(len(self.first.runs), len(self.second.runs)) > 1

    @property
    def winner(self) -> str | None:
        """The better system by the headline metric, unless the rows or the seeds may explain the gap."""
        metric = HEADLINE[self.first.task]
        low, high = self.intervals.get(metric, (0, 0))
        if low <= 0 <= high or not self.has_seeds:
            return None
        return self.first.name if (high < 0) == (metric in LOWER_IS_BETTER) else self.second.name


def compare(results: Sequence[Result], names: tuple[str, str] | None) -> list[Comparison]:
    """Pair two systems wherever they answered the same rows: the two named, or the only two there are."""
    morphology = [result for result in results if result.task in TASKS]
    systems = list(dict.fromkeys(str(result.system) for result in morphology))
    if names is None and len(systems) != 2:
        return []
    first, second = (name.removesuffix(MARK) for name in names or systems)
    if first == second or not {first, second} <= set(systems):
        choices = ", ".join(f"'{name}'" for name in systems) or "there are none"
        raise UserError(f"--compare takes two different systems of a morphology task: {choices}.")
    comparisons = [
        _paired(one, other)
        for cell in grouped(morphology, lambda result: (result.task, result.lang, result.split)).values()
        for one in cell
        for other in cell
        if (str(one.system), str(other.system)) == (first, second) and _rows(one) == _rows(other)
    ]
    if names and not comparisons:
        raise UserError(f"'{first}' and '{second}' never answered the same rows. Run both on one data set.")
    return comparisons


def _paired(first: Result, second: Result) -> Comparison:
    rows = list(_rows(first).elements())
    units = resampled_units(rows, first.task)
    differences, intervals = {}, {}
    for metric in "exact_match", PARTIAL_CREDIT[first.task]:
        one, other = _by_row(first, metric), _by_row(second, metric)
        gaps = [one[row] - other[row] for row in rows]
        differences[metric] = gap = fmean(gaps)
        if len(set(units)) > 1:
            low, high = interval(gaps, units)
            margin = _seed_margin(first.by_seed(metric), second.by_seed(metric))
            intervals[metric] = gap - hypot(gap - low, margin), gap + hypot(high - gap, margin)
    return Comparison(first, second, differences, intervals)


def _seed_margin(*systems: Sequence[float]) -> float:
    """Half of Welch's 95% interval for the difference of two means over seeds, or 0 if it is unknown."""
    if min(map(len, systems)) < 2:
        return 0.0
    errors = [(variance(scores) / len(scores), len(scores) - 1) for scores in systems]
    if not (total := sum(error for error, _ in errors)):
        return 0.0
    freedom = 1 / sum((error / total) ** 2 / degrees for error, degrees in errors)
    return float(stdtrit(freedom, 0.975)) * sqrt(total)


def _rows(result: Result) -> Counter[Row]:
    counts = Counter(one.row for one in result.predictions)
    return Counter({row: -(-count // len(result.runs)) for row, count in counts.items()})


def _by_row(result: Result, metric: str) -> dict[Row, float]:
    scored = grouped(zip(result.predictions, result.row_scores, strict=True), lambda pair: pair[0].row)
    return {row: fmean(scores[metric] for _, scores in seeds) for row, seeds in scored.items()}
