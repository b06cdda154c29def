"""Inflection, reinflection, analysis and paradigms with a trained model."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json, write_json
from morphlab.data.morphology.accents import Accents, normalize
from morphlab.data.morphology.inventory import Paradigms, TagNames
from morphlab.data.morphology.reader import check_row
from morphlab.data.morphology.rows import TASKS, Row, Splits
from morphlab.learners.examples import Example
from morphlab.learners.learner import Learner

log = logging.getLogger(__name__)

MAX_BEAM = 100
DOUBTFUL_BELOW = 0.9
MOST_SLIPS = 3


class Prediction(NamedTuple):
    answer: str
    """A form, or in analysis the lemma and the tags joined by a space."""
    probability: float


class Reading(NamedTuple):
    lemma: str
    tags: str
    probability: float


class Cell(NamedTuple):
    tags: str
    form: str
    confidence: float
    """The model's probability, or 1 for an attested form."""
    attested: bool

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL_BELOW


class Morphology:
    def __init__(self, learner: Learner, folder: Path, task: str) -> None:
        self.learner, self.folder, self.task = learner, folder, TASKS[task]
        saved = read_json(folder / "language.json")
        self.spelling, self.beam = Accents(**saved["spelling"]), saved["beam"]
        self.tag_names = TagNames(frozenset(saved["tags"]))
        self._reported: set[str] = set()

    @staticmethod
    def describe(folder: Path, task: str, splits: Splits, beam: int) -> None:
        """Save what `__init__` and `paradigm` need to know of the training file."""
        rows = splits.train
        spelling = Accents.of(TASKS[task].answer(row) for row in rows)
        tags = sorted(TagNames.of(rows).known)
        write_json(folder / "language.json", {"spelling": asdict(spelling), "tags": tags, "beam": beam})
        if task == "inflection":
            write_json(folder / "paradigms.json", vars(Paradigms.of(rows + splits.held_back)))

    def inflect(self, lemma: str, tags: str) -> str:
        return self.inflect_batch([(lemma, tags)])[0]

    def inflect_batch(self, items: Iterable[tuple[str, str]]) -> list[str]:
        self._require("inflection")
        return [best.answer for (best,) in self.predict(Row(lemma, tags) for lemma, tags in items)]

    def reinflect(self, clause: str, tags: str, new_tags: str) -> str:
        return self.reinflect_batch([(clause, tags, new_tags)])[0]

    def reinflect_batch(self, items: Iterable[tuple[str, str, str]]) -> list[str]:
        self._require("reinflection")
        rows = (Row(source_form=clause, source_tags=tags, tags=new_tags) for clause, tags, new_tags in items)
        return [best.answer for (best,) in self.predict(rows)]

    def analyze(self, clause: str, nbest: int = 5) -> list[Reading]:
        """The clause's distinct readings, likeliest first."""
        return self.analyze_batch([clause], nbest)[0]

    def analyze_batch(self, clauses: Iterable[str], nbest: int = 5) -> list[list[Reading]]:
        self._require("analysis")
        found = self.predict((Row(form=clause) for clause in clauses), nbest)
        return [[Reading(*answer.rpartition(" ")[::2], p) for answer, p in readings] for readings in found]

    def predict(
        self, rows: Iterable[Row], nbest: int | None = None, beam: int | None = None
    ) -> list[list[Prediction]]:
        """The best answer for each row, or up to `nbest` distinct ones. A `beam` of 1 is greedy decoding."""
        beam = self.beam if beam is None else beam
        if not all(1 <= number <= MAX_BEAM for number in (beam, nbest) if number is not None):
            raise UserError(f"The beam and the number of answers must each be between 1 and {MAX_BEAM}.")
        examples = [self._question(row) for row in rows]
        distinct = list(dict.fromkeys(examples))
        self._report_unknown_tags(distinct)
        if nbest is None:
            ranked = self.learner.best(distinct, beam)
        else:
            ranked = [found[:nbest] for found in self.learner.propose(distinct, max(beam, nbest))]
        found = dict(zip(distinct, ranked, strict=True))
        return [
            [Prediction(self.spelling.restore(f"{text} {tags}".strip()), p) for text, tags, p in found[e]]
            for e in examples
        ]

    def paradigm(self, lemma: str, tags: str = "") -> list[Cell]:
        """The lemma's forms, in the cells that hold all of `tags`. Forms from the training file are kept."""
        self._require("inflection")
        lemma, tags, *_ = map(normalize, check_row(Row(lemma, tags)))
        for name in self.tag_names.unknown(tags):
            raise UserError(self.tag_names.complaint(name))
        bundles, attested = self._paradigms.cells(lemma, tags), self._paradigms.attested(lemma)
        if not bundles:
            raise UserError(f"No training row has all of the tags {tags}. Ask for fewer, or use `predict`.")
        missing = [bundle for bundle in bundles if bundle not in attested]
        guesses = dict(zip(missing, self.predict(Row(lemma, bundle) for bundle in missing), strict=True))
        cells = []
        for bundle in bundles:
            cells += [Cell(bundle, form, 1.0, attested=True) for form in attested.get(bundle, [])]
            cells += [Cell(bundle, *guess, attested=False) for guess in guesses.get(bundle, [])]
        return cells

    @cached_property
    def _paradigms(self) -> Paradigms:
        return Paradigms(**read_json(self.folder / "paradigms.json"))

    def _question(self, row: Row) -> Example:
        row = check_row(Row(**dict(zip(self.task.inputs, self.task.question(row), strict=True))))
        for name in self.task.inputs:
            if not getattr(row, name).strip(";"):
                raise UserError(f"The {name.replace('_', ' ')} cannot be empty.")
        return Example.of(row, self.task.name)

    def _report_unknown_tags(self, examples: Sequence[Example]) -> None:
        """Each tag once. A few are likely to be slips, so they get a suggestion."""
        bundles = {bundle for example in examples for bundle in (example.given, example.wanted)}
        names = sorted(
            {name for bundle in bundles for name in self.tag_names.unknown(bundle)} - self._reported
        )
        self._reported.update(names)
        if len(names) > MOST_SLIPS:
            log.warning(
                "Rows are answered without the tags that the model has never seen: %s.", ", ".join(names)
            )
            return
        for name in names:
            log.warning(
                "%s Rows with %s are answered as if they lacked it.", self.tag_names.complaint(name), name
            )

    def _require(self, task: str) -> None:
        if self.task.name != task:
            raise UserError(f"This model was trained for {self.task.name}. Train one with task={task}.")
