"""Inflection, reinflection and analysis: train, then predict and score with the model as it was saved."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from morphlab.api.loading import load
from morphlab.api.morphology import MAX_BEAM, Morphology
from morphlab.data.morphology.rows import Row, Splits
from morphlab.errors import UserError
from morphlab.files import write_text
from morphlab.scoring.metrics import score
from morphlab.workflows.job import Job
from morphlab.workflows.train import train

READINGS = 5
EXAMPLES = 5


def run(job: Job) -> dict[str, Any]:
    task, beam, splits = job.config.task, job.config.model.get("beam"), job.source
    if not isinstance(splits, Splits):
        raise UserError(
            f"task={task} needs a table of forms. Choose data=mrl2022, files, sample or the like."
        )
    if beam is None:
        raise UserError(
            f"That model does not do task={task}. Choose model=transformer, transformer_paper or mgpt."
        )
    if type(beam) is not int or not 1 <= beam <= MAX_BEAM:
        raise UserError(f"model.beam must be a whole number from 1 to {MAX_BEAM}, and is {beam}.")
    train(job, lambda folder: Morphology.describe(folder, task, splits, beam))
    results: dict[str, Any] = {}
    if job.leads:
        model = load(job.folder.model, job.predictor)
        for name, rows in (("dev", splits.dev), ("test", splits.test)):
            if rows:
                results |= _evaluate(model, name, rows, job.folder.predictions)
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
