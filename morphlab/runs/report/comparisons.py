"""Two systems compared on the same rows."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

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

    @property
    def winner(self) -> str | None:
        """The better system by the headline metric, unless the interval includes no difference."""
        metric = HEADLINE[self.first.task]
        low, high = self.intervals.get(metric, (0, 0))
        if low <= 0 <= high:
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
        differences[metric] = fmean(gaps)
        if len(set(units)) > 1:
            intervals[metric] = interval(gaps, units)
    return Comparison(first, second, differences, intervals)


def _rows(result: Result) -> Counter[Row]:
    counts = Counter(one.row for one in result.predictions)
    return Counter({row: -(-count // len(result.runs)) for row, count in counts.items()})


def _by_row(result: Result, metric: str) -> dict[Row, float]:
    scored = grouped(zip(result.predictions, result.row_scores, strict=True), lambda pair: pair[0].row)
    return {row: fmean(scores[metric] for _, scores in seeds) for row, seeds in scored.items()}
