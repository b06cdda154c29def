"""A system's scores on one split of one language, averaged over seeds, and what they say of each other."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from morphlab.data.morphology.rows import TASKS, Row
from morphlab.errors import UserError
from morphlab.scoring.intervals import interval
from morphlab.scoring.metrics import row_scores
from morphlab.workflows.report.runs import REQUIRED_METRICS, Prediction, Run
from morphlab.workflows.report.systems import AUGMENT_N, System, grouped, name_systems, tell_apart

# The metrics by which the shared task ranked its systems.
HEADLINE = {"inflection": "edit_distance", "reinflection": "edit_distance", "analysis": "f1"}
LOWER_IS_BETTER = {"edit_distance"}


@dataclass(frozen=True)
class Result:
    system: System
    task: str
    data: str
    lang: str
    split: str
    runs: list[Run]
    """One for each seed."""

    @cached_property
    def scores(self) -> dict[str, float]:
        seeds = [run.splits[self.split].scores | {"cpu_seconds": run.cpu_seconds} for run in self.runs]
        shared = (metric for metric in seeds[0] if all(metric in scores for scores in seeds))
        return {metric: fmean(scores[metric] for scores in seeds) for metric in shared}

    @cached_property
    def predictions(self) -> list[Prediction]:
        return [prediction for run in self.runs for prediction in run.splits[self.split].predictions]

    @cached_property
    def row_scores(self) -> list[dict[str, float]]:
        task = TASKS[self.task]
        return [row_scores(task.answer(row), answer, self.task) for row, answer in self.predictions]

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        if self.task in TASKS:
            units = [_unit(row) for row, _ in self.predictions]
            return {
                metric: interval([scores[metric] for scores in self.row_scores], units)
                for metric in ("exact_match", HEADLINE[self.task])
            }
        seeds = [run.splits[self.split].intervals for run in self.runs]
        return {
            metric: (fmean(seed[metric][0] for seed in seeds), fmean(seed[metric][1] for seed in seeds))
            for metric in set(seeds[0]).intersection(*seeds)
        }

    @property
    def data_label(self) -> str:
        return self.data + " (generated)" * self.system.generated


def gather(runs: Sequence[Run]) -> list[Result]:
    cells = grouped(
        ((system, run, split) for system, run in name_systems(runs) for split in run.splits),
        lambda cell: (cell[0], cell[1].task, cell[1].data, cell[1].lang, cell[2]),
    )
    results = [
        Result(distinct, task, data, lang, split, seeds)
        for (system, task, data, lang, split), members in cells.items()
        for distinct, seeds in tell_apart(system, [run for _, run, _ in members]).items()
    ]
    return sorted(results, key=_order)


def published(task: str, data: str, lang: str, split: str) -> dict[str, float]:
    """The figures of the shared task's winners, where they were scored on the same rows."""
    if (data, split) != ("mrl2022", "test"):
        return {}
    with Path(__file__).with_name("published.csv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            if (row.pop("task"), row.pop("lang")) == (task, lang):
                return {metric: float(figure) for metric, figure in row.items() if figure}
    return {}


class Comparison(NamedTuple):
    first: Result
    second: Result
    differences: dict[str, float]
    """First minus second."""
    intervals: dict[str, tuple[float, float]]

    @property
    def winner(self) -> System | None:
        """The better system by the task's headline metric, unless the interval includes no difference."""
        metric = HEADLINE[self.first.task]
        low, high = self.intervals[metric]
        if low <= 0 <= high:
            return None
        return self.first.system if (high < 0) == (metric in LOWER_IS_BETTER) else self.second.system


def compare(results: Sequence[Result], names: tuple[str, str] | None) -> list[Comparison]:
    """Pair two systems wherever they answered the same rows: the two named, or the only two there are."""
    morphology = [result for result in results if result.task in TASKS]
    systems = list(dict.fromkeys(str(result.system) for result in morphology))
    if names is None and len(systems) != 2:
        return []
    first, second = names or systems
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
    differences, intervals = {}, {}
    for metric in first.intervals:
        one, other = _by_row(first, metric), _by_row(second, metric)
        gaps = [one[row] - other[row] for row in rows]
        differences[metric], intervals[metric] = fmean(gaps), interval(gaps, [_unit(row) for row in rows])
    return Comparison(first, second, differences, intervals)


def _rows(result: Result) -> Counter[Row]:
    counts = Counter(row for row, _ in result.predictions)
    return Counter({row: -(-count // len(result.runs)) for row, count in counts.items()})


def _by_row(result: Result, metric: str) -> dict[Row, float]:
    scored = grouped(zip(result.predictions, result.row_scores, strict=True), lambda pair: pair[0].row)
    return {row: fmean(scores[metric] for _, scores in seeds) for row, seeds in scored.items()}


def _unit(row: Row) -> str | Row:
    """What the bootstrap resamples."""
    return row.lemma or row


class Sweep(NamedTuple):
    """One system at several numbers of hallucinated rows."""

    system: System
    task: str
    lang: str
    points: dict[str, dict[int, Result]]
    """By split, then by N."""

    @property
    def best_n(self) -> int:
        """Chosen on dev. A tie goes to the smaller N."""
        metric, dev = HEADLINE[self.task], self.points["dev"]
        sign = 1 if metric in LOWER_IS_BETTER else -1
        return min(dev, key=lambda n: (sign * round(dev[n].scores[metric], 9), n))


def sweeps(results: Sequence[Result]) -> list[Sweep]:
    found: dict[tuple[System, str, str], dict[str, dict[int, Result]]] = {}
    for result in results:
        n = dict(result.system.settings).get(AUGMENT_N, "")
        if n.isdecimal():
            points = found.setdefault((result.system.without(AUGMENT_N), result.task, result.lang), {})
            points.setdefault(result.split, {})[int(n)] = result
    return [Sweep(*key, points) for key, points in found.items() if len(points.get("dev", {})) > 1]


def _order(result: Result) -> tuple[object, ...]:
    # Numbers in names sort by value: augment.n=500 comes before augment.n=2000.
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(result.system))
    return name, list(REQUIRED_METRICS).index(result.task), result.data, result.lang, result.split
