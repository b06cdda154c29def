"""Which runs are one system, and what to call it.

Runs that differ only in seed are one system. Its name is the model's, followed by the settings in which
that model's runs of the task differ. Tasks are never compared, since each has its own defaults.
"""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from morphlab.data.morphology.rows import TASKS
from morphlab.runs.report.finding import AUGMENT_N, DATA_KNOWN, EXTRA_DATA, Run

DATA_SIZE = "data.size"


@dataclass(frozen=True)
class System:
    model: str
    settings: tuple[tuple[str, str], ...] = ()
    generated: bool = False

    def __str__(self) -> str:
        words = [self.model, *(f"{key}={value}" for key, value in self.settings)]
        return " ".join(words) + " (generated)" * self.generated

    def without(self, key: str) -> "System":
        return replace(self, settings=tuple(setting for setting in self.settings if setting[0] != key))

    def with_setting(self, key: str, value: str) -> "System":
        return replace(self, settings=(*self.settings, (key, value)))


def grouped[Item, Key: Hashable](items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def name_systems(runs: Sequence[Run]) -> list[tuple[System, Run]]:
    """Each run with its system."""
    named = []
    for table in grouped(runs, lambda run: run.task in TASKS or run.task).values():
        data = ["data"] if len({run.data for run in table}) > 1 else []
        sets = grouped(table, lambda run: (run.task, run.data))
        for peers in grouped(
            table, lambda run: (run.task, run.model, run.data, run.settings.get(DATA_KNOWN))
        ).values():
            # Scores from different amounts of data must not look comparable, across models or languages.
            sizes = {run.settings.get(DATA_SIZE) for run in sets[peers[0].task, peers[0].data]}
            keys = data + sorted({*_differing_keys(peers), *EXTRA_DATA, *[DATA_SIZE] * (len(sizes) > 1)})
            for run in peers:
                settings = tuple((key, run.settings[key]) for key in keys if key in run.settings)
                named.append((System(run.model, settings, run.generated), run))
    return named


def tell_apart(system: System, runs: Sequence[Run]) -> dict[System, list[Run]]:
    """Split runs that look like seeds of one system but are not, and drop copies of a run.

    Settings hold no paths, so runs on different files, or of different saved models, can share them all.
    """
    by_data = grouped(runs, _data_hash)
    systems = {}
    for data_hash, same_data in by_data.items():
        named = system.with_setting("data.sha256", data_hash[:8]) if len(by_data) > 1 else system
        distinct = [copies[0] for copies in grouped(same_data, _outcome).values()]
        if len({run.seed for run in distinct}) == len(distinct):
            systems[named] = distinct
        else:
            systems |= {named.with_setting("run", str(run.folder)): [run] for run in distinct}
    return systems


def _differing_keys(runs: Sequence[Run]) -> list[str]:
    keys = sorted({key for run in runs for key in run.settings})
    return [key for key in keys if _differs(key, runs)]


def _differs(key: str, runs: Sequence[Run]) -> bool:
    group = key.partition(".")[0] if "." in key else ""
    # Each language has its own data, its own finished runs and, as in the paper, its own N.
    by_language = key in (AUGMENT_N, "model.path") or group == "data"
    # What follows from a choice such as augment=none needs no mention beside it.
    peers = grouped(runs, lambda run: (run.settings.get(group), by_language and run.lang))
    return any(len({run.settings.get(key, "null") for run in same}) > 1 for same in peers.values())


def _data_hash(run: Run) -> str:
    return hashlib.sha256(repr(sorted(run.hashes.items())).encode()).hexdigest()


def _outcome(run: Run) -> str:
    return repr((run.seed, [split.scores for split in run.splits.values()]))
