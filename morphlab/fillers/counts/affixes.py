"""What a word's letters tell of it, in any language: its affixes, and how usual a spelling it is."""

from collections.abc import Iterator, Sequence
from itertools import chain
from zlib import crc32

import numpy as np

BITS = 23
"""Runs of letters are known by hashes of this size."""
MULTIPLIER = np.uint32(0x9E3779B1)
SLICES = (
    *((0, length) for length in range(1, 8)),
    *((-length, 0) for length in range(1, 9)),
    *((-length - 1, -1) for length in range(3, 7)),
    *((-end - 4, -end) for end in range(2, 6)),
)
"""Beginnings, endings, and runs that stop short of the end, where a stem lies before its suffixes."""
SPAN = max(abs(bound) for bounds in SLICES for bound in bounds)
ORDER, SMOOTHING = 5, 8.0


def affixes(keys: Sequence[str]) -> np.ndarray:
    """(keys, slices + 1) the hashes of each of SLICES, and of the whole key."""
    letters, lengths = _letters("".join(keys) + " "), np.fromiter(map(len, keys), int, len(keys))
    ends, places = lengths.cumsum(), np.arange(SPAN)[:, None]
    # Where a key is too short, index -1 pads it with the space.
    heads = letters[np.where(places < lengths, ends - lengths + places, -1)]
    tails = letters[np.where(places < lengths, ends - 1 - places, -1)][::-1]
    runs = [(tails if start < 0 else heads)[start : end or None] for start, end in SLICES]
    whole = np.array([[crc32(key.encode(errors="replace")) for key in keys]], np.uint32)
    return np.stack([_hash(run, salt) for salt, run in enumerate([*runs, whole])], 1)


class LetterModel:
    """A model of letter n-grams over distinct words, each order smoothed by the one below."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.size = len(keys)
        self.alphabet = len(set("".join(keys))) + 2
        self.counts = np.zeros(2**BITS, np.int32)
        for hashes in chain.from_iterable(_ngrams(keys)):
            np.add.at(self.counts, hashes, np.int32(1))

    def rarity(self, keys: Sequence[str]) -> np.ndarray:
        """The log of the chance that as many new words again would include each key."""
        chance: np.ndarray | float = 1 / self.alphabet
        for history, ngram in _ngrams(keys):
            seen = self.counts[history]
            chance = (np.minimum(self.counts[ngram], seen) + SMOOTHING * chance) / (seen + SMOOTHING)
        starts = np.cumsum([0, *(len(key) + 1 for key in keys[:-1])])
        expected = np.add.reduceat(np.log(chance), starts) + np.log(self.size)
        return -np.logaddexp(0, -expected)


def _ngrams(keys: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each order, the hashes of what precedes each letter and each key's end, without it and with it."""
    margin = " " * ORDER
    letters = _letters(margin + f"\n{margin}".join(keys) + "\n")
    places = np.flatnonzero(letters != ord(" "))
    recent = np.stack([letters[places - back] for back in range(ORDER)])
    for order in range(1, ORDER + 1):
        yield _hash(recent[1:order], -order), _hash(recent[:order], order)


def _letters(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)


def _hash(run: np.ndarray, salt: int) -> np.ndarray:
    """Hash each column of `run`, which is (letters, runs)."""
    hashes = np.full(run.shape[1], crc32(str(salt).encode()), np.uint32)
    for letters in run:
        hashes ^= hashes >> 15
        hashes ^= letters
        hashes *= MULTIPLIER
    return (hashes >> (32 - BITS)).view(np.int32)
