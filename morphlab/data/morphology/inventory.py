"""What a model keeps of its table beside its weights: the tags, the spelling and the attested rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json, write_json
from morphlab.core.notations import typed_tags
from morphlab.data.morphology.accents import Accents, normalize
from morphlab.data.morphology.legibility import Legibility
from morphlab.data.morphology.rows import Row, Task
from morphlab.data.morphology.tagset import Tagset
from morphlab.data.morphology.word_classes import WordClasses, holds

UNTAGGED_SHARE = 0.05
"""A reinflector takes a source without tags if it learned from this share of such rows."""

type Table = tuple[Sequence[Row], Sequence[Row]]
"""The rows that have forms, and the cells that do not exist."""


class Inventory:
    def __init__(self, task: Task, tagset: Tagset, spelling: Accents, table: Callable[[], Table]) -> None:
        """`table` is called when the rows are first needed."""
        self.task, self.tagset, self.spelling, self._load = task, tagset, spelling, table
        self.names: list[str] = []
        """Of a model of format 1, the names in its tags."""

    @classmethod
    def of(cls, task: Task, rows: Sequence[Row], absent: Sequence[Row] = ()) -> Self:
        spelling = Accents.of(row.lemma if task.name == "analysis" else row.form for row in rows)
        return cls(task, Tagset.of(rows), spelling, lambda: (rows, absent))

    def save(self, folder: Path, **more: Any) -> None:
        about = {"spelling": asdict(self.spelling), "tagset": asdict(self.tagset), **more}
        write_json(folder / "language.json", about)
        write_json(folder / "rows.json", self._table)

    @classmethod
    def load(cls, folder: Path, task: Task) -> Self:
        saved = read_json(folder / "language.json")
        spelling = Accents(**saved["spelling"])
        if "tagset" in saved:
            return cls(task, Tagset(**saved["tagset"]), spelling, lambda: _read_table(folder))
        rows = _format_1_rows(folder)
        inventory = cls(
            task, Tagset(Counter(row.tags for row in rows), glosses=False), spelling, lambda: (rows, ())
        )
        inventory.names = saved["tags"]
        return inventory

    def read(self, row: Row) -> Row:
        """Return a row with its tags as a model reads them."""
        return Row(
            row.lemma,
            self.tagset.read(row.tags),
            row.form,
            self.tagset.read(row.source_tags),
            row.source_form,
        )

    def fault(self, row: Row) -> str:
        """Say why a model of this table cannot answer a question, or return "" if it can."""
        if self.task.name == "analysis":
            return ""
        if self._key(row) in self._absent:
            return f"The table says that {row.lemma} has no form for {row.tags}."
        if self.task.name == "reinflection" and not self.tagset.read(row.source_tags):
            if self.tagset.bundles.get("", 0) < UNTAGGED_SHARE * max(1, sum(self.tagset.bundles.values())):
                return "The model learned from sources with tags, so the source tags cannot be empty."
        elif self.task.name == "reinflection" and (
            fault := self._legibility.fault(self.tagset.read(row.source_tags))
        ):
            return fault
        return self._legibility.fault(self.tagset.read(row.tags))

    def attested(self, row: Row) -> list[Row]:
        """Return the table's distinct answers to a question, commonest first."""
        found = self._answers.get(self._key(row), [])
        if not found and row.source_form:  # the source names a lexeme, whose other forms may be known
            lemmas = self._lemmas.get((normalize(row.source_form), self.tagset.cell(row.source_tags)), ())
            found = self._answers.get((*lemmas, self.tagset.cell(row.tags)), []) if len(lemmas) == 1 else []
        if len(found) < 2:
            return found
        alike = defaultdict(list)
        for answer in found:
            alike[normalize(answer.lemma), self.tagset.cell(answer.tags), normalize(answer.form)].append(
                answer
            )
        return [rows[0] for rows in sorted(alike.values(), key=len, reverse=True)]

    def cells(self, lemma: str, wanted: str) -> list[str]:
        """Return the bundles of a lemma's word class that hold all the `wanted` tags, as they were typed."""
        own = self._own_cells.get(normalize(lemma), {})
        for tag in typed_tags(wanted):
            if not any(holds(cell, tag) for cell in self._cells):
                raise UserError(self._legibility.fault(self.tagset.read(tag)) or f"No cell has {tag}.")
        fitting = [cell for cell in self._cells if holds(cell, wanted)]
        in_class = set(self._classes.paradigm(own))
        # Tags that only another class has say that the lemma belongs to that class too.
        fitting = [cell for cell in fitting if cell in in_class] or fitting
        if not fitting:
            raise UserError(f"No training row has all of the tags {wanted}. Ask for fewer, or use `predict`.")
        return [self._cells[cell] for cell in fitting if (normalize(lemma), cell) not in self._absent]

    def _key(self, row: Row) -> tuple[str, ...]:
        if self.task.name == "analysis":
            return (normalize(row.form),)
        if row.source_form:
            return normalize(row.source_form), self.tagset.cell(row.source_tags), self.tagset.cell(row.tags)
        return normalize(row.lemma), self.tagset.cell(row.tags)

    def _facts(self) -> Iterator[Row]:
        """The rows, and for each pair that names its lemma, its two forms on their own."""
        for row in self._table[0]:
            yield row
            if row.source_form and row.lemma:
                yield Row(row.lemma, row.tags, row.form)
                yield Row(row.lemma, row.source_tags, row.source_form)

    @cached_property
    def _table(self) -> Table:
        return self._load()

    @cached_property
    def _answers(self) -> dict[tuple[str, ...], list[Row]]:
        answers = defaultdict(list)
        for row in self._facts():
            answers[self._key(row)].append(row)
        return dict(answers)

    @cached_property
    def _lemmas(self) -> dict[tuple[str, str], set[str]]:
        lemmas = defaultdict(set)
        for row in filter(lambda row: row.lemma, self._facts()):
            lemmas[normalize(row.form), self.tagset.cell(row.tags)].add(normalize(row.lemma))
        return dict(lemmas)

    @cached_property
    def _absent(self) -> set[tuple[str, ...]]:
        marked = set(map(self._key, self._table[1]))
        return marked - self._answers.keys() if marked else marked

    @cached_property
    def _own_cells(self) -> dict[str, dict[str, str]]:
        own: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for row in self._table[0]:
            own[normalize(row.lemma)][self.tagset.cell(row.tags)] = row.tags
        return dict(own)

    @cached_property
    def _cells(self) -> dict[str, str]:
        """Every cell with its usual spelling, in the order of the fullest paradigms."""
        paradigms = sorted(self._own_cells.values(), key=len, reverse=True)
        return {cell: self.tagset.spell(cell) for cell in dict.fromkeys(c for own in paradigms for c in own)}

    @cached_property
    def _classes(self) -> WordClasses:
        return WordClasses(self._cells, self._own_cells)

    @cached_property
    def _legibility(self) -> Legibility:
        bundles: Counter[str] = Counter()
        for bundle, count in self.tagset.bundles.items():
            bundles[self.tagset.read(bundle)] += count
        # Where only the names are on record, any of them may stand anywhere and with any other.
        return Legibility(bundles or {f"{';'.join(self.names)};@({','.join(self.names)})": 1})


def _read_table(folder: Path) -> Table:
    rows, absent = ([Row(*row) for row in part] for part in read_json(folder / "rows.json"))
    return rows, absent


def _format_1_rows(folder: Path) -> list[Row]:
    """Only an inflector of format 1 kept its rows."""
    if not (folder / "paradigms.json").exists():
        return []
    saved = read_json(folder / "paradigms.json")
    return [
        Row(lemma, saved["bundles"][i], form) for lemma, forms in saved["forms"].items() for i, form in forms
    ]
