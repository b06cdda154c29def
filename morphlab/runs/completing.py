"""`morphlab.complete`. It lies here because the network's recipe is a config."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

from morphlab.api.completion.completed import Completion
from morphlab.api.completion.table import Reading, Table
from morphlab.core.errors import UserError
from morphlab.core.progress import Listener, reporting_to
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.examples import Example


def complete(
    table: Any,
    *overrides: str,
    quick: bool = False,
    progress: Listener | None = None,
    **reading: Unpack[Reading],
) -> Completion:
    """Fill every gap of a table, which is a path or rows. With `quick`, analogy alone does that.

    `overrides` change the ensemble's recipe, as in `morphlab run`.
    """
    overrides = tuple(map(str, overrides))
    if any(override.lstrip("+").startswith("out=") for override in overrides):
        raise UserError("out= names the folder of a run. To write the completed table, give --out FILE.")
    if quick and overrides:
        raise UserError(f"{overrides[0]} is a setting of the network, which a quick completion does not use.")
    with reporting_to(progress):
        read = Table(table, **reading)
        examples = read.examples()
        return Completion(
            read, Analogy.fit(examples) if quick or not read.gaps else trained(examples, overrides)
        )


def trained(examples: list[Example], overrides: Sequence[str]) -> Analogy:
    """Fit the ensemble as a run would, and keep nothing on disk."""
    from morphlab.runs.composition import explained
    from morphlab.runs.job import scratch_job
    from morphlab.runs.launching import compose
    from morphlab.runs.tasks.forms import prepare

    (config, _), *others = compose(("task=completion", "data=files", *overrides))
    with TemporaryDirectory() as folder, explained(), scratch_job(config, Path(folder)) as job:
        learner, training, fit = prepare(job)
        if others or not issubclass(learner, Analogy):
            raise UserError("A table is completed by one model, ensemble or analogy. For more, use a run.")
        fitted = fit(examples, training)
    assert isinstance(fitted, Analogy)
    return fitted
