"""Published test scores that are known only as means over all of a benchmark's languages."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from morphlab.runs.report.results import Result
from morphlab.runs.report.systems import DATA_SIZE

METRICS = "exact_match", "edit_distance", "f1"


class PublishedMean(NamedTuple):
    task: str
    system: str
    source: str
    scores: dict[str, float]
    languages: int
    matched: bool
    """Whether the results that it is shown with have all those languages."""


def published_means(results: Sequence[Result]) -> list[PublishedMean]:
    """The figures for each test set and size of training set that the results have."""
    tested = [result for result in results if result.split == "test" and not result.known]
    several_sizes = len({_size(result) for result in tested}) > 1
    means = []
    with Path(__file__).with_name("published_means.csv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            benchmark, count = (row["data"], row["size"], row["task"]), int(row["languages"])
            if langs := {one.lang for one in tested if (one.data, _size(one), one.task) == benchmark}:
                system = row["system"] + f" {DATA_SIZE}={row['size']}" * several_sizes
                scores = {metric: float(row[metric]) for metric in METRICS if row[metric]}
                means.append(
                    PublishedMean(row["task"], system, row["source"], scores, count, len(langs) == count)
                )
    return means


def _size(result: Result) -> str:
    return result.runs[0].settings.get(DATA_SIZE, "")
