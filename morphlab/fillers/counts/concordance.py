"""Counting which words stand in a given context, straight from the text and an index of it.

No table of n-grams is kept, so a new kind of context costs no memory. A context may name a neighbour by
its whole word, its beginning or its ending, and the words found can be pooled in the same three ways.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np

from morphlab.fillers.counts.affixes import SLICES, affixes
from morphlab.fillers.counts.lexicon import NEW, OFFSETS, REACH, Lexicon

View = Literal["word", "beginning", "ending"]
COLUMNS = {"beginning": SLICES.index((0, 3)), "ending": SLICES.index((-5, 0))}
DISCOUNT = 0.85
TOPICAL = 1000
"""A word that occurs more often than this says little of the topic."""
PASSAGE = 2000


class Pattern(NamedTuple):
    neighbours: tuple[tuple[int, View], ...]
    """Each one's offset from the blank, and how much of it has to match."""
    pooled: View = "word"


class Found(NamedTuple):
    """The classes of the words that stand in a context, in rising order."""

    classes: np.ndarray
    counts: np.ndarray
    gains: np.ndarray
    """Under absolute discounting, the log of how much likelier the context makes them than other classes."""
    total: int


class Classes:
    """The units of a lexicon, grouped by one view of them."""

    def __init__(self, lexicon: Lexicon, labels: np.ndarray) -> None:
        self.labels, self.of = np.unique(labels, return_inverse=True)
        self.shares = np.bincount(self.of, np.exp(lexicon.prior))
        self.text = self.of.astype(np.int32)[lexicon.text]
        self.index = np.sort(self.text.astype(np.int64) << 32 | np.arange(len(self.text))).astype(np.int32)
        self.starts = np.concatenate([[0], np.bincount(self.text, minlength=len(self.labels)).cumsum()])

    def find(self, label: int) -> int:
        """The class with this label, or -1."""
        at = min(int(self.labels.searchsorted(label)), len(self.labels) - 1)
        return at if self.labels[at] == label else -1

    def places(self, number: int) -> np.ndarray:
        return self.index[self.starts[number] : self.starts[number + 1]] if number >= 0 else self.index[:0]


class Concordance:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.classes = cache(self._classes)
        self._found = lru_cache(20_000)(self._count)

    @cached_property
    def affixes(self) -> np.ndarray:
        return affixes(self.lexicon.keys)

    @cached_property
    def spread(self) -> np.ndarray:
        """In how many passages each unit occurs."""
        words = self.classes("word")
        units, passages = words.text[words.index], words.index // PASSAGE
        fresh = (np.diff(units, prepend=-1) != 0) | (np.diff(passages, prepend=-1) != 0)
        return np.bincount(units[fresh], minlength=len(self.lexicon.keys))

    def search(self, patterns: Sequence[Pattern], window: list[str]) -> list[Found]:
        hashes = cache(partial(affixes, window))

        @cache
        def find(offset: int, view: View) -> int:
            place = REACH * (offset > 0) + abs(offset) - 1
            if view == "word":
                return self.lexicon.numbers.get(window[place], NEW)
            return self.classes(view).find(hashes()[place, COLUMNS[view]])

        return [self._found(p, tuple(find(*neighbour) for neighbour in p.neighbours)) for p in patterns]

    def company(self, window: list[str]) -> np.ndarray:
        """For each unit, how often it stands near the window's rarer words, each of which has one vote."""
        found = [self.classes("word").places(unit) for unit in np.unique(self.lexicon.find(window))]
        rare = [places for places in found if len(places) <= TOPICAL] or [found[0][:0]]
        votes = np.concatenate(
            [np.full(len(places) * OFFSETS.size, 1 / (len(places) + 2)) for places in rare]
        )
        near = self.lexicon.text.take(np.concatenate(rare)[:, None] + OFFSETS.ravel(), mode="clip")
        return np.bincount(near.ravel(), votes, len(self.lexicon.keys))

    def _classes(self, view: View) -> Classes:
        labels = np.arange(len(self.lexicon.keys)) if view == "word" else self.affixes[:, COLUMNS[view]]
        return Classes(self.lexicon, labels)

    def _count(self, pattern: Pattern, numbers: tuple[int, ...]) -> Found:
        wanted = [
            (at, self.classes(view), n) for (at, view), n in zip(pattern.neighbours, numbers, strict=True)
        ]
        (offset, classes, number), *others = sorted(wanted, key=lambda w: len(w[1].places(w[2])))
        blanks = classes.places(number) - offset
        for offset, classes, number in others:
            blanks = blanks[classes.text.take(blanks + offset, mode="clip") == number]
        units, pool = self.lexicon.text.take(blanks, mode="clip"), self.classes(pattern.pooled)
        found, counts = np.unique(pool.of[units[self.lexicon.is_word[units]]], return_counts=True)
        gains = np.log1p((counts - DISCOUNT) / (DISCOUNT * len(found) * pool.shares[found]))
        total = int(counts.sum())
        return Found(found.astype(np.int32), counts.astype(np.int32), gains.astype(np.float32), total)
