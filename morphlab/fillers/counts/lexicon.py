"""A corpus as a list of distinct units (words, numbers and marks), and its text as their numbers."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Self

import numpy as np
import regex

from morphlab.core.errors import UserError
from morphlab.data.corpus.store import Corpus
from morphlab.data.frames.frame import WORD, Frame, match_key, tidy
from morphlab.data.frames.scripts import UNSPACED, divided, is_undivided
from morphlab.data.frames.slot import Slot, outline

UNIT = regex.compile(rf"{WORD.pattern}|\d+|\S")
RESERVED = ("<edge>", "<rare>", "<new>")
EDGE, RARE, NEW = range(len(RESERVED))
"""The end of a line, any unit that did not fit in the lexicon, and any unit that the text lacks."""
MOST_WORDS, MOST_ENTRIES = 10_000_000, 500_000
"""The most words read, in an even sample of the lines, and the most units kept. They bound the memory."""
SAMPLED_LINES = 10_000
REACH = 10
OFFSETS = np.outer([-1, 1], np.arange(1, REACH + 1))
"""A window has a row for each side of the blank, left first, and each row starts at the blank."""


def key(unit: str) -> str:
    return "0" if unit.isdecimal() else match_key(unit)


def window(frame: Frame, known: Container[str] = ()) -> list[str]:
    """Return the keys of the units around the blank, as the two rows of a window end to end.

    Letters in a script without spaces are divided into the `known` words.
    """
    sides = _units(frame.left, known)[::-1], _units(frame.right, known)
    edge = [RESERVED[EDGE]] * REACH
    return [unit for side in sides for unit in [*map(key, side[:REACH]), *edge][:REACH]]


def require_words(corpus: Corpus) -> None:
    """Refuse a corpus whose runs of letters are clauses, which a filler would then propose as words."""
    stride = 1 + corpus.sizes["train"].sentences // SAMPLED_LINES
    lines = islice(corpus.lines("train"), 0, None, stride)
    if is_undivided(run for line in lines for run in WORD.findall(line)):
        raise UserError(
            f"The corpus {corpus.path} has no spaces between its words, so whole clauses would be learnt as "
            "words. Divide the text with a word segmenter, and build the corpus again."
        )


class Lexicon:
    def __init__(self, keys: list[str], spellings: dict[str, str], text: np.ndarray) -> None:
        """Index the keys and count them in `text`. `spellings` has those usually spelt in another way."""
        self.keys, self.spellings, self.text = keys, spellings, text
        self.numbers = {key: number for number, key in enumerate(keys)}
        self.is_word = np.array([key[0].isalpha() for key in keys])
        self.counts = np.bincount(text, minlength=len(keys))

    @classmethod
    def read(cls, corpus: Corpus) -> Self:
        def lines() -> Iterator[list[str]]:
            stride = 1 + corpus.sizes["train"].words // MOST_WORDS
            return (UNIT.findall(tidy(line)) for line in islice(corpus.lines("train"), 0, None, stride))

        require_words(corpus)
        inner: Counter[str] = Counter()
        first: Counter[str] = Counter()
        for line in lines():
            first.update(line[:1])
            inner.update(line[1:])
        keyed = {unit: key(unit) for unit in chain(inner, first)}
        totals: Counter[str] = Counter()
        usual: dict[str, str] = {}
        for unit, count in inner.most_common() + first.most_common():  # a line's first capital says little
            totals[keyed[unit]] += count
            usual.setdefault(keyed[unit], unit)
        keys = [*RESERVED, *(key for key, _ in totals.most_common(MOST_ENTRIES) if key)]
        if not any(key[0].isalpha() for key in keys):
            raise UserError(f"The corpus {corpus.path} has no words to train on. Build it from running text.")
        numbers = {key: number for number, key in enumerate(keys)}
        encoded = ([*(numbers.get(keyed[unit], RARE) for unit in line), EDGE, EDGE] for line in lines())
        text = np.pad(np.fromiter(chain.from_iterable(encoded), np.int32), REACH, constant_values=EDGE)
        return cls(keys, {key: usual[key] for key in keys if usual.get(key, key) != key}, text)

    @cached_property
    def prior(self) -> np.ndarray:
        """Each word's log probability out of context. NEW counts as a word seen once."""
        counts = self.counts * self.is_word
        counts[NEW] = 1
        with np.errstate(divide="ignore"):
            return np.log(counts / counts.sum(), dtype=np.float32)

    def find(self, keys: Iterable[str]) -> np.ndarray:
        return np.array([self.numbers.get(key, NEW) for key in keys], int)

    def fitting(self, slot: Slot) -> np.ndarray:
        """The numbers of the words that have the slot's affixes, in rising order."""
        found = np.array(slot.fitting(self._usual, self._outlines), int)
        return found[self.is_word[found]]

    def spell(self, numbers: np.ndarray, frame: Frame) -> list[str]:
        """Spell the words as the corpus usually does, with a capital if they open the frame."""
        words = [self._usual[number] for number in numbers]
        return words if any(map(str.isalnum, frame.left)) else list(map(_capitalised, words))

    def windows(self, places: np.ndarray) -> np.ndarray:
        """(places, 2, REACH) the units around places in the text, as far as the ends of their lines."""
        units = self.text[places[:, None, None] + OFFSETS]
        return np.where(np.logical_or.accumulate(units == EDGE, -1), EDGE, units)

    @cached_property
    def _usual(self) -> list[str]:
        return [self.spellings.get(key, key) for key in self.keys]

    @cached_property
    def _outlines(self) -> list[str]:
        return list(map(outline, self.keys))


def _units(text: str, known: Container[str]) -> list[str]:
    units = UNIT.findall(text)
    if not UNSPACED.search(text):
        return units
    return [word for unit in units for word in ([unit] if key(unit) in known else divided(unit, known))]


def _capitalised(word: str) -> str:
    opening = word[0].title() + word[1:]
    return opening if key(opening) == key(word) else word
