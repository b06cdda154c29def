"""The morphology tasks: train, then predict and score with the model as a user would load it.

Where dev or test rows were taken from the user's table, the model that is kept then learns those too.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from morphlab.api.loading import load
from morphlab.api.morphology import Morphology
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.core.kinds import kind, kind_of
from morphlab.core.metrics import closest_golds, score
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.inventory import Inventory
from morphlab.data.morphology.rows import TASKS, Row, Splits, language_tag, without_language
from morphlab.data.morphology.splitting import reveal
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import NoAugmentation
from morphlab.learners.learner import Candidate, Learner, Training
from morphlab.runs import settings
from morphlab.runs.identity import listed
from morphlab.runs.job import Job
from morphlab.runs.tasks.adopting import adopt
from morphlab.runs.tasks.subsets import subsets

log = logging.getLogger(__name__)

READINGS = 5
EXAMPLES = 5


@kind("forms", 2)
def run(job: Job) -> dict[str, Any]:
    task, splits, model = job.config.task, job.source, settings.plain(job.config.model)
    if not isinstance(splits, Splits):
        raise UserError(
            f"task={task} needs a table of forms. Choose data=mrl2022, files, sample or the like."
        )
    if known := settings.check(job.config).data.known:
        splits = reveal(splits, known)
    if kind_of(settings.locate(model["_target_"])).name == "trained":
        return _score_again(job, splits, [Path(str(run)).expanduser() for run in listed(model["path"])])
    if not splits.train:
        raise UserError("data=files needs a table to train on: add data.train=FILE.")
    learner, training, fit_examples = prepare(job)

    def fit(rows: list[Row], dev: list[Row], start: Learner | None = None) -> tuple[Learner, Inventory]:
        inventory = Inventory.of(TASKS[task], rows, splits.absent)
        examples, held = ([Example.of(inventory.read(row), task) for row in part] for part in (rows, dev))
        return fit_examples(examples, replace(training, dev=held, start=start)), inventory

    def save(folder: Path, fitted: Learner, inventory: Inventory) -> None:
        fitted.save(folder)
        inventory.save(folder, beam=settings.ModelSettings(**model).beam)

    final = scored = fit(splits.train, splits.dev)
    if splits.whole:
        log.info("The scores come from this model. The saved one now learns the held-out rows too.")
        final = fit(splits.whole, [], scored[0])
    if not job.leads:
        return {}
    with job.saving(kind_of(learner).name) as folder:
        save(folder, *final)
    results: dict[str, Any] = {}
    if isinstance(final[0], Analogy):
        log.info("%s", final[0].record)
        results["hidden"] = final[0].record._asdict()
    saved = load(job.folder.model, job.predictor)
    if splits.gaps:
        filled = ("".join(best.text for best in found) for found in saved.candidates(splits.gaps, guess=True))
        _write(job.folder.predictions / "gaps.tsv", map(saved.task.question, splits.gaps), filled)
    with TemporaryDirectory() as scratch:
        if splits.whole:
            save(Path(scratch), *scored)
            saved = Morphology(learner.load(Path(scratch), job.predictor), Path(scratch), task)
        return results | _scores(saved, splits, job.folder.predictions)


def _score_again(job: Job, splits: Splits, runs: list[Path]) -> dict[str, Any]:
    """Score the model of another run, or those of several together."""
    if splits.whole and not splits.official:
        raise UserError("model=trained learns nothing. Give your table as data.test=FILE, and no data.train.")
    if not job.leads:
        return {}
    model, lang = adopt(job, runs), str(job.config.lang)
    tagged = any(bundle.startswith(language_tag(lang)) for bundle in model.inventory.tagset.bundles)
    return _scores(model, splits, job.folder.predictions, lang * (tagged and splits.official))


def _scores(model: Morphology, splits: Splits, folder: Path, lang: str = "") -> dict[str, Any]:
    """Score dev and test. `lang` is given for a language that the model knows by a tag."""
    results: dict[str, Any] = {}
    for name, rows in (("dev", splits.dev), ("test", splits.test)):
        if rows:
            results |= _evaluate(model, name, rows, folder, splits.official, lang)
    return results


def prepare(job: Job) -> tuple[type[Learner], Training, Callable[[list[Example], Training], Learner]]:
    """Return the job's learner, what it may use, and a function that fits it with the job's settings."""
    model = settings.plain(job.config.model)
    learner = settings.locate(model["_target_"])
    if not (isinstance(learner, type) and issubclass(learner, Learner)):
        raise UserError(
            f"That model does not do task={job.config.task}. Choose model=transformer, transformer_paper, "
            "mgpt, analogy or ensemble, or make its _target_ a subclass of Learner."
        )
    augment = settings.plain(job.config.augment) if "augment" in job.config else None
    hallucinate = partial(settings.build, augment, "augment") if augment else NoAugmentation
    recipe = settings.arguments(model, "model", without=settings.ModelSettings.model_fields)
    fit = partial(settings.call, learner.fit, "model", **recipe)
    return learner, Training(job.config.seed, (), hallucinate, job.fit), fit


def _evaluate(
    model: Morphology, split: str, rows: list[Row], folder: Path, official: bool, lang: str
) -> dict[str, Any]:
    task = model.task
    readings = READINGS if task.name == "analysis" and model.beam >= READINGS else None
    asked = [row.in_language(lang) for row in rows] if lang else rows
    found = model.candidates(asked, readings, guess=True)
    ranked = [
        [_written(model, answer, row, official) for answer in own]
        for row, own in zip(rows, found, strict=True)
    ]
    predicted = ["".join(answers[:1]) for answers in ranked]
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
        nearest = closest_golds(questions, gold, predicted, task.name)
        results[split] = score([nearest[i] for i in answered], [predicted[i] for i in answered], task.name)
        if readings:
            among = (normalize(gold[i]) in map(normalize, ranked[i]) for i in answered)
            results[split][f"top_{READINGS}"] = 100 * fmean(among)
        if seen := sum(bool(model.inventory.attested(model.question(asked[i]))) for i in answered):
            results[split]["seen"] = seen
        results[split]["subsets"] = subsets(model, [(asked[i], nearest[i], predicted[i]) for i in answered])
    return results


def _written(model: Morphology, answer: Candidate, row: Row, official: bool) -> str:
    """Return an answer as it is scored. Outside a shared task, the gold's spelling of its tags is used."""
    if official:  # its gold lacks the tags of data.also
        answer = answer._replace(tags=without_language(answer.tags))
    cell = model.inventory.tagset.cell
    same = answer.tags and row.tags and not official and cell(answer.tags) == cell(row.tags)
    return f"{answer.text} {row.tags if same else answer.tags}".strip()


def _write(path: Path, questions: Iterable[Sequence[str]], answers: Iterable[str]) -> None:
    lines = (
        "\t".join([*question, answer]) + "\n" for question, answer in zip(questions, answers, strict=True)
    )
    write_text(path, "".join(lines))
