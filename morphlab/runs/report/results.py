"""A system's scores on one split of one language, averaged over seeds."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from statistics import fmean, stdev

from morphlab.core.intervals import interval
from morphlab.core.metrics import row_scores
from morphlab.data.morphology.rows import TASKS
from morphlab.runs.report.finding import DATA_KNOWN, REQUIRED_METRICS, Run
from morphlab.runs.report.records import Prediction
from morphlab.runs.report.seen import Seen
from morphlab.runs.report.systems import System, grouped, name_systems, tell_apart
from morphlab.runs.report.units import resampled_units

# The metric that ranks a task's systems. The first three are those of the shared task.
HEADLINE = {
    "inflection": "edit_distance",
    "reinflection": "edit_distance",
    "analysis": "f1",
    "completion": "exact_match",
}
# The metric that stands beside exact match.
PARTIAL_CREDIT = dict.fromkeys(HEADLINE, "edit_distance") | {"analysis": "f1"}
LOWER_IS_BETTER = {"edit_distance"}

_row_scores = lru_cache(maxsize=1 << 16)(row_scores)  # seeds and systems mostly give the same answers


@dataclass(frozen=True)
class Result:
    system: System
    task: str
    data: str
    lang: str
    split: str
    runs: list[Run]
    """One for each seed."""

    @property
    def seen(self) -> Seen:
        """The count of the seed whose training had the most of these rows."""
        return max(run.splits[self.split].seen for run in self.runs)

    @property
    def name(self) -> str:
        """The system's name, marked if this score is on rows that it was trained on."""
        return f"{self.system}{self.seen.mark}"

    @cached_property
    def scores(self) -> dict[str, float]:
        seeds = [run.splits[self.split].scores | {"cpu_seconds": run.cpu_seconds} for run in self.runs]
        shared = (metric for metric in seeds[0] if all(metric in scores for scores in seeds))
        return {metric: fmean(scores[metric] for scores in seeds) for metric in shared}

    def subset(self, name: str) -> dict[str, float]:
        """The mean scores on a subset of the rows, over the seeds that have it."""
        seeds = [own for run in self.runs if (own := run.splits[self.split].subsets.get(name))]
        return {metric: fmean(scores[metric] for scores in seeds) for metric in seeds[0]} if seeds else {}

    def by_seed(self, metric: str) -> list[float]:
        return [run.splits[self.split].scores[metric] for run in self.runs]

    def spread(self, metric: str) -> float | None:
        """The standard deviation over seeds. One seed has none."""
        return stdev(self.by_seed(metric)) if len(self.runs) > 1 else None

    @property
    def published(self) -> dict[str, float]:
        return {} if self.known else published(self.task, self.data, self.lang, self.split)

    @cached_property
    def predictions(self) -> list[Prediction]:
        return [prediction for run in self.runs for prediction in run.splits[self.split].predictions]

    @cached_property
    def row_scores(self) -> list[dict[str, float]]:
        return [_row_scores(one.gold, one.answer, self.task) for one in self.predictions]

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        if self.task in TASKS:
            units = resampled_units([one.row for one in self.predictions], self.task)
            return {
                metric: interval([scores[metric] for scores in self.row_scores], units)
                for metric in ("exact_match", PARTIAL_CREDIT[self.task])
                if len(set(units)) > 1
            }
        seeds = [run.splits[self.split].intervals for run in self.runs]
        return {
            metric: (fmean(seed[metric][0] for seed in seeds), fmean(seed[metric][1] for seed in seeds))
            for metric in set(seeds[0]).intersection(*seeds)
        }

    @property
    def leads(self) -> bool:
        """Whether this is the split on which settings are chosen: dev, or test for runs without dev."""
        return self.split == next(iter(self.runs[0].splits))

    @property
    def known(self) -> str:
        """How many forms of each scored lemma training was given, if any. That is a track of its own."""
        return self.runs[0].settings.get(DATA_KNOWN, "")

    @property
    def data_label(self) -> str:
        track = f" with {self.known} known of each lemma" * bool(self.known)
        return self.data + " (generated)" * self.system.generated + track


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


def _order(result: Result) -> tuple[object, ...]:
    # Numbers in names sort by value: augment.n=500 comes before augment.n=2000.
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(result.system))
    return name, list(REQUIRED_METRICS).index(result.task), result.data, result.lang, result.split
