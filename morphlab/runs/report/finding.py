"""Finding run folders and reading them."""

import csv
import json
import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from morphlab.core.errors import UserError
from morphlab.core.metrics import score
from morphlab.data.morphology.rows import TASKS
from morphlab.runs.identity import upgraded
from morphlab.runs.report.records import Curves, Prediction, read_curves, read_predictions
from morphlab.runs.report.seen import Seen, seen_in
from morphlab.runs.run_folder import FORMAT, RunFolder

AUGMENT_N = "augment.n"
DATA_KNOWN = "data.known"
EXTRA_DATA = ("data.also", DATA_KNOWN)
"""The settings that give a system more than its training file. A run has them only where they are set."""
SPLITS = ("dev", "test")
P_AT_K = tuple(f"p_at_{k}" for k in range(1, 11))
SURFACE_METRICS = ("exact_match", "edit_distance", "edit_distance_bytes")
REQUIRED_METRICS = {
    "inflection": SURFACE_METRICS,
    "reinflection": SURFACE_METRICS,
    "analysis": (*SURFACE_METRICS, "f1"),
    "completion": SURFACE_METRICS,
    "frames": P_AT_K,
    "mlm": ("loss",),
}


@dataclass(frozen=True)
class Split:
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    """The intervals that the run computed itself."""
    predictions: list[Prediction]
    seen: Seen
    subsets: dict[str, dict[str, float]]
    """The scores on seen and unseen lemmas and bundles, where the run recorded them."""


@dataclass(frozen=True)
class Run:
    folder: Path
    task: str
    lang: str
    seed: int
    model: str
    data: str
    generated: bool
    settings: dict[str, str]
    """Dotted keys, and the config choices under `data` and `augment`."""
    hashes: dict[str, str]
    cpu_seconds: float
    splits: dict[str, Split]
    curves: Curves


def read_runs(roots: Sequence[Path]) -> tuple[list[Run], list[str]]:
    """The finished runs under the folders, and a line for each run that had to be skipped."""
    runs, skipped = [], []
    for folder in _run_folders(roots):
        if not RunFolder(folder).metrics.exists():
            skipped.append(f"{folder}: unfinished")
            continue
        try:
            runs.append(_read_run(RunFolder(folder)))
        except UserError as error:
            skipped.append(f"{folder}: {error}")
        except KeyError as error:
            skipped.append(f"{folder}: damaged ({error} is missing or unknown)")
        except (OSError, ValueError, TypeError, AttributeError, csv.Error) as error:
            skipped.append(f"{folder}: damaged ({error})")
    return runs, skipped


def _run_folders(roots: Sequence[Path]) -> Iterator[Path]:
    seen = set()
    for root in roots:
        if not root.is_dir():
            raise UserError(f"{root} is not a folder. Name a run folder, or a folder that holds runs.")
        for name, children, files in os.walk(root, followlinks=True):
            folder = Path(name)
            if folder.resolve() in seen:
                children.clear()
                continue
            seen.add(folder.resolve())
            children[:] = sorted(child for child in children if not child.startswith("."))
            if "metrics.json" in files or ("config.yaml" in files and _names_a_task(folder / "config.yaml")):
                yield folder


def _names_a_task(config: Path) -> bool:
    """Tell a run's config from the other files of that name, such as W&B's."""
    return re.search(rb"^task: \w", config.read_bytes(), re.MULTILINE) is not None


def _read_run(folder: RunFolder) -> Run:
    metrics = json.loads(folder.metrics.read_bytes())
    if metrics["format"] not in range(1, FORMAT + 1):
        raise ValueError(f"its format is {metrics['format']}, and this version reads up to {FORMAT}")
    if metrics["task"] not in REQUIRED_METRICS:
        raise UserError(f"reports have no table for task={metrics['task']}")
    splits = {name: _read_split(folder, name, metrics) for name in SPLITS if metrics.get(name)}
    if not splits:
        raise ValueError("it has no dev or test scores")
    choices = {group: metrics[group] for group in ("data", "augment") if metrics.get(group)}
    return Run(
        folder=folder.path,
        task=metrics["task"],
        lang=str(metrics["lang"]),
        seed=int(metrics["seed"]),
        model=str(metrics["model"]),
        data=str(metrics["data"]),
        generated=bool(metrics["generated"]),
        settings={
            key: _shown(key, value)
            for key, value in (choices | upgraded(metrics["settings"], metrics["format"])).items()
            if key != "model"
            and not _repeats_the_run(key, value, metrics)
            and (value or key not in EXTRA_DATA)
        },
        hashes=dict(metrics["data_hashes"]),
        cpu_seconds=float(metrics["timings"]["cpu_seconds"]),
        splits=splits,
        curves=read_curves(folder.curves),
    )


def _shown(key: str, value: Any) -> str:
    if key == AUGMENT_N and value is None:
        return "default"
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _repeats_the_run(key: str, value: Any, metrics: dict[str, Any]) -> bool:
    """Whether a setting only hands on the task, language or seed, as `data.seed: ${seed}` does."""
    name = key.rpartition(".")[2]
    return name in ("task", "lang", "seed") and value == metrics[name]


def _read_split(folder: RunFolder, name: str, metrics: dict[str, Any]) -> Split:
    task, recorded = metrics["task"], metrics[name]
    scores = {key: value for key, value in recorded.items() if isinstance(value, int | float)}
    for metric in REQUIRED_METRICS[task]:
        if not math.isfinite(scores[metric]):
            raise ValueError(f"its {name} {metric} is {scores[metric]}")
    predictions = read_predictions(folder.predictions, name, task) if task in TASKS else []
    if task in TASKS and len(predictions) != scores["n"]:
        raise ValueError(f"it scored {scores['n']} {name} rows, but {len(predictions)} are left")
    if any(one.gold != TASKS[task].answer(one.row) for one in predictions):
        # A run of format 1 held each row to its own gold, and would compare badly with the others.
        scores |= score([one.gold for one in predictions], [one.answer for one in predictions], task)
    intervals = {key: (float(low), float(high)) for key, (low, high) in recorded.get("intervals", {}).items()}
    subsets = {
        subset: {metric: float(own[metric]) for metric in ("n", *REQUIRED_METRICS[task])}
        for subset, own in recorded.get("subsets", {}).items()
    }
    return Split(scores, intervals, predictions, seen_in(metrics, name), subsets)
