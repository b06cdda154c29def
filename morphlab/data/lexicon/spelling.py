"""What a word's letters tell of it, in any language: its affixes, and how usual a spelling it is."""

from collections.abc import Iterator, Sequence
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
    heads = _letters([key[:SPAN].ljust(SPAN) for key in keys]).reshape(-1, SPAN).T.copy()
    tails = _letters([key[-SPAN:].rjust(SPAN) for key in keys]).reshape(-1, SPAN).T.copy()
    runs = [(tails if start < 0 else heads)[start : end or None] for start, end in SLICES]
    whole = np.array([[crc32(key.encode(errors="replace")) for key in keys]], np.uint32)
    return np.stack([_hash(run, salt) for salt, run in enumerate([*runs, whole])], 1)


class Spelling:
    """A model of letter n-grams over distinct words, each order smoothed by the one below."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.size = len(keys)
        self.alphabet = len(set("".join(keys))) + 2
        hashes = np.concatenate([hashes for pair in _ngrams(keys) for hashes in pair])
        self.counts = np.bincount(hashes, minlength=2**BITS)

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
    letters = _letters([f"{'':{ORDER}}{key}\n" for key in keys])
    places = np.flatnonzero(letters != ord(" "))
    recent = np.stack([letters[places - back] for back in range(ORDER)])
    for order in range(1, ORDER + 1):
        yield _hash(recent[1:order], -order), _hash(recent[:order], order)


def _letters(pieces: list[str]) -> np.ndarray:
    return np.frombuffer("".join(pieces).encode("utf-32-le", errors="replace"), np.uint32)


def _hash(run: np.ndarray, salt: int) -> np.ndarray:
    """`run` is (letters, runs)."""
    hashes = np.full(run.shape[1], crc32(str(salt).encode()), np.uint32)
    for letters in run:
        hashes = (hashes ^ (hashes >> 15) ^ letters) * MULTIPLIER
    return (hashes >> (32 - BITS)).astype(np.int32)
