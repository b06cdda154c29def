"""`python run.py` and `morphlab run`: one job or a sweep, composed by Hydra."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from morphlab.cli.console import handled, progress_bars
from morphlab.core.errors import UserError

if TYPE_CHECKING:
    from omegaconf import DictConfig


def run(context: typer.Context) -> None:
    """Train and score one job or a sweep, set by Hydra overrides such as task=inflection lang=tur."""
    launch(context.args)


def launch(arguments: list[str], root: Path | None = None) -> None:
    """Hand a command line to Hydra. `root` holds conf/ and experiments/, by default the installed ones."""
    import hydra

    from morphlab.cli.sweep import launcher_errors
    from morphlab.runs.composition import explained, installed_root, prepare, registered

    root = root or installed_root()
    os.environ["HYDRA_FULL_ERROR"] = "1"  # makes Hydra raise its errors, which we word ourselves
    with handled(), registered(root), explained(), launcher_errors():
        sys.argv[1:] = prepare(arguments, root)
        hydra.main(str(root.resolve() / "conf"), "config", version_base="1.3")(job)()


def job(config: "DictConfig") -> float | None:
    """Do one job. In a sweep, return its objective to the sweeper."""
    from hydra.core.hydra_config import HydraConfig
    from hydra.types import RunMode

    from morphlab.cli import summary, sweep
    from morphlab.runs.job import run_job

    hydra = HydraConfig.get()
    if hydra.mode == RunMode.MULTIRUN:
        return sweep.job(config, hydra)
    with handled(), progress_bars(config.trainer.enable_progress_bar):
        if (launcher := hydra.runtime.choices["hydra/launcher"]) != "basic":  # Hydra would pass over it
            raise UserError(f"hydra/launcher={launcher} needs -m, even for one job.")
        if outcome := run_job(config, dict(hydra.runtime.choices), sweep=None):
            summary.show(outcome)
    return None
