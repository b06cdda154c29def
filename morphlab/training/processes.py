"""Training in several processes: who starts them, which one leads, and how they end."""

import logging
import multiprocessing
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pytorch_lightning import Trainer
from pytorch_lightning.plugins.environments import (
    LightningEnvironment,
    SLURMEnvironment,
    TorchElasticEnvironment,
)
from pytorch_lightning.strategies import DDPStrategy
from pytorch_lightning.utilities.exceptions import SIGTERMException
from torch.multiprocessing import ProcessExitedException, ProcessRaisedException

from morphlab.core.errors import UserError

WORDED = ("morphlab.core.errors.UserError", "OSError", "PermissionError")
"""The errors that get one message and no traceback, as a worker's traceback names them."""
NOISY = ("pytorch_lightning", "lightning_fabric", "torch.multiprocessing.spawn")
UNSYNCED: dict[str, Any] = {"forward_sync_buffers": False}
"""No buffer changes in training, so DDP need not send them at every step."""


@contextmanager
def hushed() -> Iterator[None]:
    """Hide Lightning's notes and warnings, which are about settings that users did not choose."""
    levels = {log: log.level for log in map(logging.getLogger, NOISY)}
    with warnings.catch_warnings():
        for log in levels:
            log.setLevel(logging.ERROR)
            warnings.filterwarnings("ignore", module=log.name)
        try:
            yield
        finally:
            for log, level in levels.items():
                log.setLevel(level)


class SpawnedDDP(DDPStrategy):
    """DDP whose new processes are hushed for as long as they live."""

    def setup_environment(self) -> None:
        self.hushed = ExitStack()
        self.hushed.enter_context(hushed())
        super().setup_environment()


def arrangement(accelerator: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Return the Trainer's strategy and plugins. Lightning's own `ddp` would rerun the whole sweep."""
    if settings.get("strategy", "auto") not in ("auto", "ddp", "ddp_spawn"):
        raise UserError("Several devices always train with DDP. Leave trainer.strategy off.")
    if accelerator == "tpu":
        return {"strategy": "auto"}
    launched, nodes = _launched(), settings.get("num_nodes", 1)
    if nodes != 1 and not launched and "NODE_RANK" not in os.environ:
        raise UserError(f"trainer.num_nodes={nodes} needs srun or torchrun to start the job on each node.")
    if not launched and nodes == 1 and settings.get("devices") in (1, [0]):
        return {"strategy": "auto", "plugins": [LightningEnvironment()]}
    if launched:
        # Requeueing is left to submitit or the batch script, and the job then resumes as any other does.
        elastic = TorchElasticEnvironment.detect()
        cluster = TorchElasticEnvironment() if elastic else SLURMEnvironment(auto_requeue=False)
        return {"strategy": DDPStrategy(**UNSYNCED), "plugins": [cluster]}
    # In a joblib worker the default is `loky`, which a spawned process would inherit and not know.
    multiprocessing.set_start_method("spawn", force=True)
    strategy = SpawnedDDP(start_method="spawn", **UNSYNCED)
    return {"strategy": strategy, "plugins": [LightningEnvironment()]}


def check_count(trainer: Trainer) -> None:
    wanted = trainer.num_devices * trainer.num_nodes
    if (launched := _launched()) not in (0, wanted):
        raise UserError(
            f"The job was started in {launched} processes, but trainer.devices times trainer.num_nodes "
            f"is {wanted}. Start one process for each device."
        )


@contextmanager
def supervised(trainer: Trainer) -> Iterator[None]:
    """Make training end the same way in any number of processes, and leave none behind."""
    try:
        yield
    except SystemExit as stop:  # how Lightning passes on Ctrl-C and SIGTERM, the latter as a success
        if isinstance(stop, SIGTERMException) or isinstance(stop.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise  # submitit's, whose status asks for a requeue
    except ProcessRaisedException as error:
        kind, _, message = str(error).strip().splitlines()[-1].partition(": ")
        if kind in WORDED:
            raise UserError(message) from None
        raise
    except ProcessExitedException as error:
        raise UserError(f"Training stopped because {error}. The same command resumes it.") from None
    finally:
        for worker in getattr(trainer.strategy.launcher, "procs", []):
            if isinstance(worker, multiprocessing.process.BaseProcess):
                worker.kill()
                worker.join()


def _launched() -> int:
    """How many processes torchrun or srun started, or 0 if starting them is left to us."""
    # Not SLURM_NTASKS, which a batch script has too, before any srun.
    count = int(
        os.environ.get("WORLD_SIZE" if TorchElasticEnvironment.detect() else "SLURM_STEP_NUM_TASKS", 1)
    )
    return count if count > 1 else 0
