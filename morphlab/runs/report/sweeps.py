"""Systems that ran with several numbers of hallucinated rows, and their best number."""

from collections.abc import Sequence
from typing import NamedTuple

from morphlab.runs.report.finding import AUGMENT_N
from morphlab.runs.report.results import HEADLINE, LOWER_IS_BETTER, Result
from morphlab.runs.report.systems import System


class Sweep(NamedTuple):
    """One system at several numbers of hallucinated rows."""

    system: System
    task: str
    lang: str
    points: dict[str, dict[int, Result]]
    """By split, then by N."""

    @property
    def best_n(self) -> int:
        """The N with the best dev score. A tie goes to the smaller N."""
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
