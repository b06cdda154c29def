"""Inflection, reinflection and analysis: train, then predict and score with the model as it was saved."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from morphlab.api.loading import load
from morphlab.api.morphology import Morphology
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.core.kinds import kind, kind_of
from morphlab.core.metrics import score
from morphlab.data.morphology.rows import Row, Splits
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import NoAugmentation
from morphlab.learners.learner import Learner, Training
from morphlab.runs import settings
from morphlab.runs.job import Job

READINGS = 5
EXAMPLES = 5


@kind("forms")
def run(job: Job) -> dict[str, Any]:
    task, splits, model = job.config.task, job.source, settings.plain(job.config.model)
    if not isinstance(splits, Splits):
        raise UserError(
            f"task={task} needs a table of forms. Choose data=mrl2022, files, sample or the like."
        )
    learner = settings.locate(model["_target_"])
    if not (isinstance(learner, type) and issubclass(learner, Learner)):
        raise UserError(
            f"That model does not do task={task}. Choose model=transformer, transformer_paper or mgpt, "
            "or make its _target_ a subclass of Learner."
        )
    train, dev = ([Example.of(row, task) for row in rows] for rows in (splits.train, splits.dev))
    augment = settings.plain(job.config.augment) if "augment" in job.config else None
    hallucinate = partial(settings.build, augment, "augment") if augment else NoAugmentation
    training = Training(job.config.seed, dev, hallucinate, job.fit)
    recipe = settings.arguments(model, "model", without=settings.ModelSettings.model_fields)
    fitted = settings.call(learner.fit, "model", train, training, **recipe)
    if job.leads:
        with job.saving(kind_of(learner).name) as folder:
            fitted.save(folder)
            Morphology.describe(folder, task, splits, settings.ModelSettings(**model).beam)
    results: dict[str, Any] = {}
    if job.leads:
        saved = load(job.folder.model, job.predictor)
        for name, rows in (("dev", splits.dev), ("test", splits.test)):
            if rows:
                results |= _evaluate(saved, name, rows, job.folder.predictions)
    return results


def _evaluate(model: Morphology, split: str, rows: list[Row], folder: Path) -> dict[str, Any]:
    task = model.task
    readings = READINGS if task.name == "analysis" and model.beam >= READINGS else None
    ranked = model.predict(rows, readings)
    predicted = [best.answer for best, *_ in ranked]
    gold = [task.answer(row) for row in rows]
    questions = [task.question(row) for row in rows]
    _write(folder / f"{split}.tsv", questions, predicted)
    _write(folder / f"{split}.gold.tsv", questions, gold)

    shown = range(0, len(rows), -(-len(rows) // EXAMPLES))
    columns = [*(name.replace("_", " ") for name in task.inputs), "prediction", "gold"]
    results: dict[str, Any] = {
        "examples": {"columns": columns, "rows": [[*questions[i], predicted[i], gold[i]] for i in shown]}
    }
    if answered := [i for i, answer in enumerate(gold) if answer]:
        results[split] = score([gold[i] for i in answered], [predicted[i] for i in answered], task.name)
        if readings:
            found = (model.spelling.restore(gold[i]) in dict(ranked[i]) for i in answered)
            results[split][f"top_{READINGS}"] = 100 * fmean(found)
    return results


def _write(path: Path, questions: Iterable[Sequence[str]], answers: Iterable[str]) -> None:
    lines = (
        "\t".join([*question, answer]) + "\n" for question, answer in zip(questions, answers, strict=True)
    )
    write_text(path, "".join(lines))
