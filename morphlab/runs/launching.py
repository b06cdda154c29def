"""Jobs from Python: `morphlab.run` and `morphlab.train`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from morphlab.api.loading import load
from morphlab.core.errors import UserError
from morphlab.core.progress import Listener, reporting_to
from morphlab.data.morphology.sources import files
from morphlab.data.tables import Rows
from morphlab.runs import settings
from morphlab.runs.composition import Composed, compose_jobs, explained
from morphlab.runs.job import Outcome, run_job


def run(
    *overrides: str,
    rows: Iterable[Any] | None = None,
    progress: Listener | None = None,
    config_dir: Path | str | None = None,
) -> list[Outcome]:
    """Do the job or the sweep that the overrides of `morphlab run` describe, one job after another.

    `rows` takes the place of a training file: tuples in a table's column order, or dicts by heading.
    `progress` is called with each `Progress`. `config_dir` holds YAML files of your own.
    """
    return _do(compose(overrides, rows, config_dir), rows, progress)


def train(
    *overrides: str,
    rows: Iterable[Any] | None = None,
    progress: Listener | None = None,
    config_dir: Path | str | None = None,
) -> Any:
    """Do one job as `run` does, and return its model as `morphlab.load` does."""
    jobs = compose(overrides, rows, config_dir)
    if len(jobs) != 1 or not jobs[0].config.get("trains"):
        raise UserError("morphlab.train trains one model. For a sweep or task=frames, use morphlab.run.")
    outcomes = _do(jobs, rows, progress)
    accelerator = jobs[0].config.accelerator
    return load(outcomes[0].path, "auto" if accelerator == "tpu" else accelerator) if outcomes else None


def compose(
    overrides: tuple[str, ...], rows: object = None, config_dir: Path | str | None = None
) -> list[Composed]:
    """Compose the jobs of a Python caller's overrides."""
    for override in overrides:
        if not isinstance(override, str) or override.startswith("-"):
            raise UserError(f"Give each override as a string such as 'lang=tur', and not {override!r}.")
    jobs = compose_jobs([*["data=files"] * (rows is not None), *overrides], config_dir)
    if rows is not None and any(job.choices["data"] != "files" or job.config.data.train for job in jobs):
        raise UserError("rows= takes the place of data= and data.train=. Give one or the other.")
    return jobs


def _do(jobs: list[Composed], rows: Iterable[Any] | None, progress: Listener | None) -> list[Outcome]:
    table, outcomes = None if rows is None else Rows.of(rows), []
    with reporting_to(progress), explained():
        for config, choices in jobs:
            source = None
            if table is not None:
                data = settings.arguments(
                    settings.plain(config.data), "data", settings.DataSettings.model_fields
                )
                source = settings.call(files, "data", **data | {"train": table})
            outcomes.append(run_job(config, choices, "sweep" if len(jobs) > 1 else None, source))
    return [outcome for outcome in outcomes if outcome]
