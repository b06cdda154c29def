"""The examples as a table: a row for each lexeme and a column for each cell, of which the lemma is one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Self

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json, write_json
from morphlab.data.morphology.accents import compose
from morphlab.data.morphology.legibility import Feature, features
from morphlab.learners.examples import Example

LEMMA = 0
"""The lemma's column."""
SAMPLED = 24
"""How near two cells are is measured on about this many lexemes."""
LABEL_BELOW = 0.7
"""Lemmas are only labels if their likeness to the forms is below this share of that among the forms."""
MOST_PLACES = 20_000_000
"""Of lexemes times cells."""


class Paradigms:
    def __init__(self, examples: Iterable[Example]) -> None:
        self.examples: list[Example] = []
        self.rows: dict[tuple[str, str], int] = {}
        """By lemma and sense."""
        self.columns: dict[str, int] = {"": LEMMA}
        self.forms: list[dict[int, str]] = []
        """For each row, its first form in each column that has one."""
        self.variants: dict[tuple[int, int], list[str]] = {}
        """The other forms, by row and column."""
        self.add(examples)

    def add(self, examples: Iterable[Example]) -> None:
        for example in examples:
            if example.task != "inflection":
                raise UserError(f"This model serves completion and inflection, and not {example.task}.")
            self.examples.append(example)
            row = self.rows.setdefault((example.source, example.sense), len(self.rows))
            if row == len(self.forms):
                self.forms.append({LEMMA: compose(example.source)})
            column = self.columns.setdefault(example.wanted, len(self.columns))
            if self.forms[row].setdefault(column, example.target) != example.target:
                self.variants.setdefault((row, column), []).append(example.target)
        if len(self.rows) * len(self.columns) > MOST_PLACES:
            raise UserError(
                f"{len(self.rows):,} lemmas times {len(self.columns) - 1:,} bundles is more than the limit "
                f"of {MOST_PLACES:,} for analogy. Divide the table, or choose model=transformer."
            )
        for name in ("holders", "lemma_is_label", "bundles", "tags", "_nearness", "_sizes", "_columns_with"):
            vars(self).pop(name, None)

    def row(self, example: Example) -> int:
        """Return the row of an example's lexeme, or -1."""
        return self.rows.get((example.source, example.sense), -1)

    def known(self, example: Example) -> dict[int, str]:
        """Return the forms of an example's lexeme by column. A new lexeme has its lemma."""
        return self.forms[row] if (row := self.row(example)) >= 0 else {LEMMA: compose(example.source)}

    def is_bare(self, example: Example) -> bool:
        """Whether the lemma is all that there is to go on, beside any answer."""
        known = self.known(example)
        return len(known) - (self.columns.get(example.wanted) in known) < 2

    def answers(self, example: Example) -> list[str]:
        """Return the table's forms for an example's cell."""
        place = row, column = self.row(example), self.columns.get(example.wanted, -1)
        known = row >= 0 and column in self.forms[row]
        return [self.forms[row][column], *self.variants.get(place, ())] if known else []

    @cached_property
    def holders(self) -> list[list[int]]:
        """For each column, the rows that have a form in it."""
        holders: list[list[int]] = [[] for _ in self.columns]
        for row, forms in enumerate(self.forms):
            for column in forms:
                holders[column].append(row)
        return holders

    def nearness(self, column: int) -> np.ndarray:
        """Return how alike a lexeme's forms are in this column and each other, or 0 if none has both."""
        if column not in self._nearness:
            holders = self.holders[column]
            count = SAMPLED * len(self.columns) * len(holders) // sum(len(self.forms[row]) for row in holders)
            sample = [self.forms[row] for row in holders[:: len(holders) // count + 1]]
            own = [forms[column] for forms in sample for _ in forms]
            others = [form for forms in sample for form in forms.values()]
            columns = np.array([other for forms in sample for other in forms])
            alike = cpdist(own, others, scorer=Indel.normalized_similarity) + 0.01
            total, pairs = (np.bincount(columns, weights, len(self.columns)) for weights in (alike, None))
            total[column] = 0
            self._nearness[column] = (total / (pairs + 0.25)).astype(np.float32)
        return self._nearness[column]

    def shared_tags(self, bundle: str) -> np.ndarray:
        """Return the share of their tags that a bundle and each column have in common."""
        own, shared = self.tags_of(bundle), np.zeros(len(self.columns))
        for tag in own & self._columns_with.keys():
            shared[self._columns_with[tag]] += 1
        return (shared / (len(own) + self._sizes - shared)).astype(np.float32)

    def nearness_to(self, bundle: str) -> np.ndarray:
        """Return `nearness` for any bundle. Shared tags count too, and more where few lexemes have it."""
        if bundle not in self._nearness:
            column = self.columns.get(bundle)
            self._nearness[bundle] = self.shared_tags(bundle) / (
                2 + len(self.holders[column]) if column else 1
            )
            self._nearness[bundle] += self.nearness(column) if column else 0
        return self._nearness[bundle]

    @cached_property
    def bundles(self) -> list[str]:
        return list(self.columns)

    @cached_property
    def tags(self) -> list[frozenset[Feature]]:
        return [*map(self.tags_of, self.columns)]

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.array([*map(len, self.tags)])

    @cached_property
    def _columns_with(self) -> dict[Feature, np.ndarray]:
        columns = defaultdict(list)
        for column, tags in enumerate(self.tags):
            for tag in tags:
                columns[tag].append(column)
        return {tag: np.array(found) for tag, found in columns.items()}

    @staticmethod
    def tags_of(bundle: str) -> frozenset[Feature]:
        return frozenset(features(bundle))

    @cached_property
    def _nearness(self) -> dict[int | str, np.ndarray]:
        return {}

    @cached_property
    def lemma_is_label(self) -> bool:
        """Whether the lemmas are ids, glosses or another spelling, from which no form can be made."""
        sample = [
            list(forms.values()) for forms in self.forms[:: len(self.forms) // 200 + 1] if len(forms) > 2
        ]
        triples = [(forms[0], *Random(n).sample(forms[1:], 2)) for n, forms in enumerate(sample)]
        to_lemma = [Indel.normalized_similarity(lemma, form) for lemma, form, _ in triples]
        to_other = [Indel.normalized_similarity(form, other) for _, form, other in triples]
        return bool(triples) and fmean(to_lemma) < LABEL_BELOW * fmean(to_other)

    def save(self, folder: Path) -> None:
        write_json(
            folder / "paradigms.json", [(e.source, e.sense, e.wanted, e.target) for e in self.examples]
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        rows = read_json(folder / "paradigms.json")
        return cls(
            Example("inflection", lemma, form, wanted=tags, sense=sense) for lemma, sense, tags, form in rows
        )
