"""Inflection, reinflection, analysis and paradigms with a trained model."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json
from morphlab.data.morphology.inventory import Inventory
from morphlab.data.morphology.reader import check_row, refuse
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.learners.examples import Example
from morphlab.learners.learner import DOUBTFUL_BELOW, Candidate, Learner

MAX_BEAM = 100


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
    """A trained model with its table. A question that the table answers never reaches the model.

    Tags that the model cannot read in full are refused, unless `guess` is set.
    """

    def __init__(self, learner: Learner, folder: Path, task: str) -> None:
        self.learner, self.folder, self.task = learner, folder, TASKS[task]
        self.inventory = Inventory.load(folder, self.task)
        self.beam = read_json(folder / "language.json")["beam"]

    def inflect(self, lemma: str, tags: str, guess: bool = False) -> str:
        return self.inflect_batch([(lemma, tags)], guess)[0]

    def inflect_batch(self, items: Iterable[tuple[str, str]], guess: bool = False) -> list[str]:
        self._require("inflection")
        rows = (Row(*item) for item in _tuples(items, "lemma", "tags"))
        return [_first(found) for found in self.predict(rows, guess=guess)]

    def reinflect(self, clause: str, tags: str, new_tags: str, guess: bool = False) -> str:
        return self.reinflect_batch([(clause, tags, new_tags)], guess)[0]

    def reinflect_batch(self, items: Iterable[tuple[str, str, str]], guess: bool = False) -> list[str]:
        self._require("reinflection")
        triples = _tuples(items, "clause", "tags", "new tags")
        rows = (Row(source_form=clause, source_tags=tags, tags=new) for clause, tags, new in triples)
        return [_first(found) for found in self.predict(rows, guess=guess)]

    def analyze(self, clause: str, nbest: int = 5) -> list[Reading]:
        """Return the clause's distinct readings: those of the table, and then the likeliest."""
        return self.analyze_batch([clause], nbest)[0]

    def analyze_batch(self, clauses: Iterable[str], nbest: int = 5) -> list[list[Reading]]:
        self._require("analysis")
        found = self.candidates((Row(form=clause) for clause in _listed(clauses)), nbest)
        return [[Reading(*reading) for reading in readings] for readings in found]

    def predict(
        self, rows: Iterable[Row], nbest: int | None = None, beam: int | None = None, guess: bool = False
    ) -> list[list[Prediction]]:
        """Return each row's best answer, or up to `nbest` distinct ones. A `beam` of 1 decodes greedily."""
        found = self.candidates(rows, nbest, beam, guess)
        return [[Prediction(f"{text} {tags}".strip(), p) for text, tags, p in answers] for answers in found]

    def candidates(
        self, rows: Iterable[Row], nbest: int | None = None, beam: int | None = None, guess: bool = False
    ) -> list[list[Candidate]]:
        """Answer as `predict` does, with an analysis's lemma and tags apart."""
        beam = self.beam if beam is None else beam
        if not all(type(n) is int and 1 <= n <= MAX_BEAM for n in (beam, nbest) if n is not None):
            raise UserError(f"The beam and the number of answers must each be between 1 and {MAX_BEAM}.")
        rows = [self.question(row) for row in rows]
        known = {row: self._attested(row) for row in rows}
        if not guess:
            refuse(
                [*dict.fromkeys(filter(None, (self.inventory.fault(row) for row in known if not known[row])))]
            )
        # A form may have more readings than the table lists.
        more = self.task.name == "analysis" and (nbest or 1) > 1
        asked = {row: self._example(row) for row in known if more or not known[row]}
        distinct = list(dict.fromkeys(asked.values()))
        ranked = (
            self.learner.propose(distinct, max(beam, nbest)) if nbest else self.learner.best(distinct, beam)
        )
        proposed = dict(zip(distinct, ranked, strict=True))
        for row, example in asked.items():
            known[row] = self._after(known[row], [*map(self._spelled, proposed[example])])
        return [known[row][: nbest or 1] for row in rows]

    def paradigm(self, lemma: str, tags: str = "") -> list[Cell]:
        """Return the lemma's forms in the cells of its word class that hold all of `tags`."""
        self._require("inflection")
        lemma, tags, *_ = check_row(Row(lemma, tags))
        rows = [self.question(Row(lemma, bundle)) for bundle in self.inventory.cells(lemma, tags)]
        attested = {row: self.inventory.attested(row) for row in rows}
        missing = [row for row in rows if not attested[row]]
        guesses = dict(zip(missing, self.predict(missing, guess=True), strict=True))
        cells = []
        for row in rows:
            cells += [Cell(known.tags, known.form, 1.0, attested=True) for known in attested[row]]
            cells += [Cell(row.tags, *guess, attested=False) for guess in guesses.get(row, [])]
        return cells

    def question(self, row: Row) -> Row:
        """Return the checked fields that the task is given. A reinflector's source may be a lemma."""
        if self.task.name == "reinflection" and row.source_form == "":
            row = row._replace(source_form=row.lemma)
        row = check_row(Row(**dict(zip(self.task.inputs, self.task.question(row), strict=True))))
        for name in self.task.inputs:
            if name != "source_tags" and not getattr(row, name).strip(";"):
                raise UserError(f"The {name.replace('_', ' ')} cannot be empty.")
        return row

    def fault(self, row: Row, guess: bool = False) -> str:
        """Say why `predict` would refuse a row, or return "" if it would answer."""
        try:
            row = self.question(row)
        except UserError as error:
            return str(error)
        fault = "" if guess else self.inventory.fault(row)
        return fault and ("" if self._attested(row) else fault)

    def _example(self, row: Row) -> Example:
        return Example.of(self.inventory.read(row), self.task.name)

    def _attested(self, row: Row) -> list[Candidate]:
        """The table's answers, which share all the probability. A model of format 1 keeps its own."""
        rows = [] if self.inventory.names else self.inventory.attested(row)
        if self.task.name == "analysis":
            return [Candidate(known.lemma, known.tags, 1 / len(rows)) for known in rows]
        return [Candidate(known.form, "", 1 / len(rows)) for known in rows]

    def _spelled(self, found: Candidate) -> Candidate:
        restore, tags = (
            self.inventory.spelling.restore,
            found.tags and self.inventory.tagset.spell(found.tags),
        )
        return Candidate(
            restore(found.text), restore(tags) if self.inventory.names else tags, found.probability
        )

    def _after(self, attested: list[Candidate], proposed: list[Candidate]) -> list[Candidate]:
        """Merge the spellings of an answer. Attested answers come first, and weigh as much as the model."""
        if not attested and len(proposed) < 2:
            return proposed
        merged: dict[tuple[str, str], Candidate] = {}
        for found in (*attested, *proposed):
            key, chance = (found.text, self.inventory.tagset.cell(found.tags)), found.probability
            first = merged.get(key, found._replace(probability=0))
            merged[key] = first._replace(probability=first.probability + chance / (1 + bool(attested)))
        answers = list(merged.values())
        return answers[: len(attested)] + sorted(
            answers[len(attested) :], key=lambda found: -found.probability
        )

    def _require(self, task: str) -> None:
        if self.task.name.replace("completion", "inflection") != task:
            raise UserError(f"This model was trained for {self.task.name}. Train one with task={task}.")


def _first(found: list[Prediction]) -> str:
    if not found:
        raise UserError("The model has no answer for one of the rows.")
    return found[0].answer


def _listed(items: Any) -> Iterable[Any]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise UserError(f"Give a list, and not {items!r}.")
    return items


def _tuples(items: Any, *names: str) -> Iterator[Sequence[str]]:
    for item in _listed(items):
        if len(
            item := tuple(item) if isinstance(item, Iterable) and not isinstance(item, str) else ()
        ) != len(names):
            raise UserError(f"Give each row as ({', '.join(names)}).")
        yield item
