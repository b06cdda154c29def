"""`logger=wandb`: one W&B run for each run folder, however many attempts the job takes."""

import logging
import secrets
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import wandb
from pydantic import ConfigDict, validate_call
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities import rank_zero_only

from morphlab.core.files import sha256_json, write_text
from morphlab.runs.report.finding import SPLITS
from morphlab.runs.report.records import read_curves
from morphlab.runs.report.seen import seen_in
from morphlab.runs.run_folder import RunFolder
from morphlab.runs.tracking import Tracker
from morphlab.runs.wandb.client import connecting
from morphlab.runs.wandb.predictions import table

log = logging.getLogger(__name__)

CONFIG = ("task", "lang", "seed", "model", "data", "augment", "generated")
# W&B's own step may never go back, and that of a resumed run does. So curves have axes of their own.
AXES = dict.fromkeys(("train/loss", "dev/loss", "dev/accuracy"), "step") | {
    "dev/p_at_k": "k",
    "test/p_at_k": "k",
}


class CurveLogger(Logger):
    """Sends Lightning's curves to a W&B run. Pickled for DDP, it attaches to the one that the job opened."""

    name = version = None

    def __init__(self, run: wandb.Run) -> None:
        self.run = run

    @rank_zero_only
    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        self.run.log({**metrics, "step": step})

    def log_hyperparams(self, *_: Any, **__: Any) -> None:
        """Do nothing: the run was given its settings when it was opened."""


class WandbTracker(Tracker):
    @validate_call(config=ConfigDict(coerce_numbers_to_str=True))
    def __init__(
        self, project: str, entity: str | None, group: str | None, offline: bool, predictions: bool
    ) -> None:
        self.project, self.entity, self.group = project, entity, group
        self.offline, self.predictions = offline, predictions

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self.lightning:
            self.run.finish(exit_code=int(kind is not None))
            if kind is None and not self.run.disabled:
                self._note(self.folder, "complete").touch()

    def start(self, folder: RunFolder, name: str, sweep: str | None, about: dict[str, Any]) -> None:
        self.folder, id_file = folder, self._note(folder, "id")
        # Not the run's name: W&B never takes back the id of a deleted run.
        run_id = id_file.read_text() if id_file.exists() else secrets.token_hex(6)
        with connecting("To log without a server, add logger.offline=true."):
            self.run = wandb.init(
                project=self.project,
                entity=self.entity,
                id=run_id,
                resume="allow",
                name=name,
                group=self.group or sweep,
                job_type=about["task"],
                config={key: about.get(key) for key in CONFIG} | {"settings": _nested(about["settings"])},
                dir=folder.path,
                mode="offline" if self.offline else None,
            )
        self.lightning = CurveLogger(self.run)
        write_text(id_file, run_id)
        for metric, axis in AXES.items():
            self.run.define_metric(metric, step_metric=axis)
        log.info("W&B: %s", self.run.settings.sync_dir if self.run.offline else self.run.url)

    def results(self, metrics: dict[str, Any]) -> None:
        for split in SPLITS:
            scores = metrics.get(split, {})
            for k, precision in _precisions(scores).items():
                self.run.log({f"{split}/p_at_k": precision, "k": k})
            for subset, figures in scores.get("subsets", {}).items():
                self.run.summary.update({f"{split}/{subset}/{key}": x for key, x in figures.items()})
            if self.predictions and (self.folder.predictions / f"{split}.tsv").exists():
                self.run.log({f"{split}/predictions": table(self.folder.predictions, split, metrics["task"])})
        for section in (*SPLITS, "timings"):
            entries = metrics.get(section, {}).items()
            self.run.summary.update(
                {f"{section}/{key}": x for key, x in entries if isinstance(x, int | float)}
            )
        seen = {split: seen_in(metrics, split) for split in SPLITS}
        self.run.summary.update({f"{split}/seen": count.rows for split, count in seen.items() if count.rows})
        if marked := [split for split, count in seen.items() if count.mark]:
            self.run.name = f"{self.run.name} ({' and '.join(marked)} seen)"

    def catch_up(self, folder: RunFolder, name: str, sweep: str | None, metrics: dict[str, Any]) -> None:
        if self._note(folder, "complete").exists():
            return
        self.start(folder, name, sweep, metrics)
        for curve, points in read_curves(folder.curves).items():
            for step, value in points:
                self.run.log({curve: value, "step": int(step)})
        self.results(metrics)

    def _note(self, folder: RunFolder, kind: str) -> Path:
        """The file in which a folder remembers its run in this project."""
        return (
            folder.path
            / "wandb"
            / f"{sha256_json({'entity': self.entity, 'project': self.project})[:10]}.{kind}"
        )


def _precisions(scores: dict[str, Any]) -> dict[int, float]:
    return {int(key.removeprefix("p_at_")): x for key, x in scores.items() if key.startswith("p_at_")}


def _nested(settings: dict[str, Any]) -> dict[str, Any]:
    """Turn dotted keys into a tree. W&B reads a dot as nesting, and would not find them otherwise."""
    tree: dict[str, Any] = {}
    for key, value in settings.items():
        *path, last = key.split(".")
        reduce(lambda node, name: node.setdefault(name, {}), path, tree)[last] = value
    return tree
