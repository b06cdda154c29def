"""One job, from its config to its finished run folder. The task's own workflow does the middle part."""

import json
import logging
import platform
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import torch
from omegaconf import DictConfig, OmegaConf

from morphlab.errors import UserError
from morphlab.files import write_text
from morphlab.models.devices import choose_accelerator
from morphlab.models.folder import open_model
from morphlab.training import processes
from morphlab.training.clock import Clock
from morphlab.workflows import settings
from morphlab.workflows.run_folder import FORMAT, RunFolder, digest
from morphlab.workflows.tracking import Tracker

log = logging.getLogger(__name__)

PACKAGES = ("morphlab", "torch", "pytorch-lightning", "transformers", "peft", "hydra-core")


@dataclass(frozen=True)
class Job:
    """What a task's workflow is given. It returns the scores by split, and `examples` to show."""

    config: DictConfig
    source: Any
    """What `config.data` made. It has `hashes`, and may have `notes` and `generated`."""
    folder: RunFolder
    accelerator: str
    clock: Clock
    tracker: Tracker
    leads: bool
    """False in the processes of a distributed run that only help to train, and write nothing."""

    @property
    def predictor(self) -> str:
        """The accelerator that scores a trained model. A TPU would compile anew for each step of decoding."""
        return "cpu" if self.accelerator == "tpu" else self.accelerator


class Outcome(NamedTuple):
    path: Path
    metrics: dict[str, Any]
    finished_before: bool


def run_job(config: DictConfig, choices: Mapping[str, str], sweep: str | None) -> Outcome | None:
    """`choices` names the chosen model, data and augment files. Only the leading process has an outcome."""
    settings.check(config)
    workflow = resolve_name(config.workflow)
    accelerator = choose_accelerator(config.accelerator)
    source = settings.build(config.data, "data")
    decisive = settings.decisive(config) | {"accelerator": accelerator}
    hashes = source.hashes | settings.model_hashes(config.model)
    identity = decisive | {f"hash.{name}": checksum for name, checksum in hashes.items()}
    name = f"{config.task}-{config.lang}-{digest(identity)}"
    folder = RunFolder(_place(config, name, sweep))
    leads = processes.leads()

    def finished() -> bool:
        return folder.metrics.exists() and (folder.model.exists() or "batches" not in config.model)

    def work(tracker: Tracker) -> dict[str, Any]:
        clock = Clock(folder.checkpoints / "timings.json")
        with _threads(config.model.get("threads")):
            results = workflow(Job(config, source, folder, accelerator, clock, tracker, leads))
            return {**results, "timings": clock.spent(), "threads": torch.get_num_threads()}

    if not leads:
        if not finished():
            work(Tracker())
        return None
    with folder.claim(identity):
        if finished():
            if folder.model.exists():
                open_model(folder.model)  # refuses a damaged one
            metrics = _read_metrics(folder)
            with settings.build(config.logger, "logger") as tracker:
                tracker.catch_up(folder, name, sweep, metrics)
            return Outcome(folder.path, metrics, finished_before=True)
        for note in getattr(source, "notes", []):
            log.info(note)
        write_text(folder.config, OmegaConf.to_yaml(config, resolve=True))
        about = {
            "format": FORMAT,
            **{key: config[key] for key in ("task", "lang", "seed")},
            **{group: choices[group] for group in ("model", "data", "augment") if choices.get(group)},
            "generated": getattr(source, "generated", False),
        }
        with settings.build(config.logger, "logger") as tracker:
            tracker.start(folder, name, sweep, about | {"settings": decisive})
            metrics = about | work(tracker) | {"settings": decisive, "data_hashes": source.hashes}
            metrics["versions"] = {"python": platform.python_version()} | {p: version(p) for p in PACKAGES}
            tracker.results(metrics)
        write_text(folder.metrics, json.dumps(metrics, indent=1, ensure_ascii=False) + "\n")
        return Outcome(folder.path, metrics, finished_before=False)


def _place(config: DictConfig, name: str, sweep: str | None) -> Path:
    """In a sweep, an `out` that is the same for all jobs is the folder that holds their folders."""
    if config.out is None:
        return Path(str(config.runs)).expanduser() / name
    out = Path(str(config.out)).expanduser()
    return out / name if sweep and not OmegaConf.is_interpolation(config, "out") else out


def _read_metrics(folder: RunFolder) -> dict[str, Any]:
    try:
        return json.loads(folder.metrics.read_bytes())
    except ValueError:
        raise UserError(f"{folder.metrics} is damaged. Delete it and run this again to score anew.") from None


@contextmanager
def _threads(count: int | None) -> Iterator[None]:
    before = torch.get_num_threads()
    if count is not None and (type(count) is not int or count < 1):
        raise UserError(
            f"model.threads must be a whole number above 0, or null for all cores, and is {count}."
        )
    torch.set_num_threads(count or before)
    try:
        yield
    finally:
        torch.set_num_threads(before)
