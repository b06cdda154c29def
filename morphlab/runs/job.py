"""One job, from its config to its finished run folder. The task's own workflow does the middle part."""

import json
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import torch
from omegaconf import DictConfig, OmegaConf

from morphlab.core.devices import choose_accelerator
from morphlab.core.errors import UserError
from morphlab.core.files import atomic, write_text
from morphlab.core.kinds import kind_of
from morphlab.core.model_folder import open_model, seal
from morphlab.runs import settings
from morphlab.runs.identity import Identity, decisive, digest, model_hashes
from morphlab.runs.provenance import versions
from morphlab.runs.run_folder import FORMAT, RunFolder, find
from morphlab.runs.tracking import Tracker
from morphlab.training.clock import Clock

log = logging.getLogger(__name__)

TORCH = RLock()
"""Torch has one random state for a process, so the jobs of several threads take turns."""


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
    fits: Iterator[int] = field(default_factory=lambda: count(1))

    @property
    def predictor(self) -> str:
        """The accelerator that scores a trained model. A TPU would compile anew for each step of decoding."""
        return "cpu" if self.accelerator == "tpu" else self.accelerator

    def fit(self, module: Any, data: Any, share: float = 1.0) -> None:
        """Train a `TrainingModule` on a `Stream` with Lightning, for a `share` of its steps, or resume that.

        A run's later fits have checkpoints of their own, and leave the first one's curves as they are.
        """
        from morphlab.training.fit import fit

        stage = f"fit-{number}" if (number := next(self.fits)) > 1 else ""
        fit(
            module,
            data,
            settings.arguments(settings.plain(self.config.trainer), "trainer"),
            accelerator=self.accelerator,
            checkpoint=self.folder.checkpoints / f"{stage or 'last'}.ckpt",
            checkpoint_seconds=self.config.checkpoint_seconds,
            curves=self.folder.checkpoints / f"{stage}.csv" if stage else self.folder.curves,
            clock=self.clock,
            logger=None if stage else self.tracker.lightning,
            share=share,
        )
        torch.manual_seed(self.config.seed)  # the same whether that fit took steps or had finished before

    @contextmanager
    def saving(self, kind: str) -> Iterator[Path]:
        """Yield an empty folder, which is sealed and becomes the run's model when the block ends."""
        with atomic(self.folder.model) as folder:
            folder.mkdir()
            yield folder
            generated = getattr(self.source, "generated", False)
            seal(folder, kind, task=self.config.task, lang=self.config.lang, generated=generated)


class Outcome(NamedTuple):
    path: Path
    metrics: dict[str, Any]
    finished_before: bool


def run_job(
    config: DictConfig, choices: Mapping[str, str], sweep: str | None, source: Any = None
) -> Outcome | None:
    """Do a job, or report it if it is finished. Only the leading process has an outcome.

    `choices` names the chosen model, data and augment files. `source` takes the place of `config.data`.
    """
    config = settings.for_model(config, choices.get("model"))
    threads = settings.check(config).model.threads
    plain, workflow = settings.plain(config), settings.locate(config.workflow)
    accelerator = choose_accelerator(config.accelerator)
    source = source or settings.build(plain["data"], "data", without=settings.DataSettings.model_fields)
    recorded = decisive(plain, lambda target: kind_of(settings.locate(target))) | {"accelerator": accelerator}
    hashes = source.hashes | model_hashes(plain["model"])
    identity = recorded | {f"hash.{name}": checksum for name, checksum in hashes.items()}
    name = f"{config.task}-{config.lang}-{digest(identity)}"
    folder = _place(config, name, identity, sweep)

    def finished() -> bool:
        return folder.metrics.exists() and (folder.model.exists() or not config.get("trains"))

    def work(tracker: Tracker) -> dict[str, Any]:
        with _own_torch(config.seed, threads):
            clock = Clock(folder.checkpoints / "timings.json")
            results = workflow(Job(config, source, folder, accelerator, clock, tracker, leads()))
            return {**results, "timings": clock.spent(), "threads": torch.get_num_threads()}

    if not leads():
        if not finished():
            work(Tracker())
        return None
    with folder.claim(identity):
        if finished():
            if folder.model.exists():
                open_model(folder.model)  # refuses a damaged one
            metrics = _read_metrics(folder)
            with settings.build(plain["logger"], "logger") as tracker:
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
        with settings.build(plain["logger"], "logger") as tracker:
            tracker.start(folder, name, sweep, about | {"settings": recorded})
            metrics = about | work(tracker) | {"settings": recorded, "data_hashes": source.hashes}
            metrics["versions"] = versions()
            tracker.results(metrics)
        write_text(folder.metrics, json.dumps(metrics, indent=1, ensure_ascii=False) + "\n")
        return Outcome(folder.path, metrics, finished_before=False)


@contextmanager
def scratch_job(config: DictConfig, path: Path) -> Iterator[Job]:
    """Yield a job that has no data of its own, for fitting a model in a folder that is thrown away."""
    folder, threads = RunFolder(path), settings.check(config).model.threads
    with _own_torch(config.seed, threads):
        clock = Clock(folder.checkpoints / "timings.json")
        yield Job(config, None, folder, choose_accelerator(config.accelerator), clock, Tracker(), leads=True)


def leads() -> bool:
    """False in all but the first of the processes that srun, torchrun or the user has started for a job."""
    return not any(int(os.environ.get(rank, 0)) for rank in ("RANK", "SLURM_PROCID", "NODE_RANK"))


def _place(config: DictConfig, name: str, identity: Identity, sweep: str | None) -> RunFolder:
    """Choose the run's folder. In a sweep, an `out` that is the same for all jobs holds their folders."""
    if config.out is None:
        return find(Path(str(config.runs)).expanduser() / name, identity)
    out = Path(str(config.out)).expanduser()
    shared = sweep and not OmegaConf.is_interpolation(config, "out")
    return find(out / name, identity) if shared else RunFolder(out)


def _read_metrics(folder: RunFolder) -> dict[str, Any]:
    try:
        return json.loads(folder.metrics.read_bytes())
    except ValueError:
        raise UserError(f"{folder.metrics} is damaged. Delete it and run this again to score anew.") from None


@contextmanager
def _own_torch(seed: int, threads: int | None) -> Iterator[None]:
    """Seed torch and set its threads, and leave both as they were found."""
    with TORCH, torch.random.fork_rng(devices=[]):
        before = torch.get_num_threads()
        torch.manual_seed(seed)
        torch.set_num_threads(threads or before)
        try:
            yield
        finally:
            torch.set_num_threads(before)
