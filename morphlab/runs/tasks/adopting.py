"""`model=trained` for morphology: the models of finished runs become this run's model."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from morphlab.api.loading import load_morphology
from morphlab.api.morphology import Morphology
from morphlab.core.errors import UserError
from morphlab.core.files import atomic
from morphlab.core.kinds import kind_of
from morphlab.data.morphology.rows import TASKS
from morphlab.learners.committee import Committee
from morphlab.runs.job import Job
from morphlab.runs.tasks.subsets import training_rows


def adopt(job: Job, runs: Sequence[Path]) -> Morphology:
    """Save a copy of one run's model, or a committee of several, and return it as a user would load it."""
    if not runs:
        raise UserError("model.path lists no run. Give one, or several as model.path=[RUN1,RUN2].")
    first, *others = models = [load_morphology(run, job.predictor) for run in runs]
    for run, model in zip(runs, models, strict=True):
        if model.task.inputs != TASKS[job.config.task].inputs:
            raise UserError(f"{run} was trained for {model.task.name}. Add task={model.task.name}.")
    if not others:
        with atomic(job.folder.model) as folder:
            shutil.copytree(first.folder, folder, copy_function=shutil.copyfile)
            for path in folder.glob("**/"):  # the original may be read-only
                path.chmod(job.folder.path.stat().st_mode)
        return first
    _check_tables(runs, models)
    with job.saving(kind_of(Committee).name) as folder:
        Committee([model.learner for model in models]).save(folder)
        first.inventory.save(folder, beam=max(model.beam for model in models))
    return load_morphology(job.folder.model, job.predictor)


def _check_tables(runs: Sequence[Path], models: Sequence[Morphology]) -> None:
    """Refuse members that learned from different tables, since a table decides how its model reads tags."""
    tables = [training_rows(model) for model in models]
    for run, table in zip(runs, tables, strict=True):
        if table is None:
            raise UserError(f"{run} is of format 1, and cannot answer with other runs. Train it again.")
    # The seed decides which of a paradigm's forms are paired for reinflection.
    facts = [{(row.lemma, row.tags, row.form) for row in table or ()} for table in tables]
    for run, own in zip(runs, facts, strict=True):
        if own != facts[0]:
            raise UserError(
                f"{runs[0]} and {run} learned from different rows. Runs that answer together need one table: "
                "train them with -m seed=0,1,2."
            )
