"""Words and patterns by number, so that whole arrays of them can be compared at once. Number 0 is none."""

from collections.abc import Collection

import numpy as np

from morphlab.learners.analogy.patterns import Pattern, pattern

EDGE = 8
"""So many letters at each end of a word are compared, as the bytes of one number."""
# What each shared letter adds to the logarithm of a donor's vote, and how many of them count.
ENDING, BEGINNING, LAST_VOWELS, LAST_SHAPE = (0.7, 5), (0.8, 5), (0.5, 2), (0.2, 3)
QUIET_EDGE = 0.2
"""How much an edge counts that no pattern changes, beside 1 more if all do."""
JUDGES = 24
"""A cell's reliability is measured on so many donors."""
UNTRIED = 5
"""To those are added this many that are half right, so that a few donors prove little."""
STRANGER = 0.1
"""The vote for a pattern that no donor offers."""


class Words:
    def __init__(self, words: list[str], vowels: Collection[str]) -> None:
        self.words, self.patterns = words, [Pattern(("",), ("",), ())]
        self._numbers: dict[Pattern, int] = {}
        self._changes: dict[tuple[str, str], int] = {("", ""): 0}
        self._facts = np.zeros((4, 1), np.int32)
        """Of each pattern, how long an end and a start it needs, and the numbers of their changes."""
        letters = sorted(set("".join(words)))
        codes = {ord(letter): 2 + i % 254 for i, letter in enumerate(letters)}
        only_vowels = {ord(letter): codes[ord(letter)] if letter in vowels else None for letter in letters}
        shapes = {ord(letter): 2 + (letter in vowels) + 2 * letter.isspace() for letter in letters}
        backwards = [word[::-1] for word in words]
        views = (backwards, codes), (words, codes), (backwards, only_vowels), (backwards, shapes)
        packed = [[text.translate(table).encode("latin-1") for text in texts] for texts, table in views]
        self._edges = np.array(packed, f"S{EDGE}").view("<u8")

    def between(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return the pattern from each source to its target."""
        sources, targets = np.broadcast_arrays(sources, targets)
        both, words = (sources > 0) & (targets > 0), self.words
        pairs, inverse = np.unique(sources[both].astype(np.int64) << 32 | targets[both], return_inverse=True)
        found = [pattern(words[pair >> 32], words[pair & 0xFFFFFFFF]) for pair in pairs.tolist()]
        if new := [one for one in dict.fromkeys(found) if one not in self._numbers]:
            self._numbers.update({one: number for number, one in enumerate(new, len(self.patterns))})
            self.patterns += new
            self._facts = np.concatenate([self._facts, np.array([*map(self._describe, new)], np.int32).T], 1)
        numbers = np.zeros(both.shape, np.int32)
        numbers[both] = np.array([self._numbers[one] for one in found], np.int32)[inverse]
        return numbers

    def texts(self, words: np.ndarray) -> list[str]:
        return [self.words[word] for word in words.tolist()]

    def shared_ending(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        return _shared(self._edges[0][words], self._edges[0][others])

    def sides(self, patterns: np.ndarray) -> np.ndarray:
        """Return (2, rows): how much the end of a word counts, and its start, by each row of patterns."""
        changed = (self._facts[2:, patterns] > 0).sum(-1) / (patterns > 0).sum(-1).clip(1)
        return (QUIET_EDGE + changed).astype(np.float32)

    def likeness(
        self, words: np.ndarray, theirs: np.ndarray, patterns: np.ndarray, sides: np.ndarray
    ) -> np.ndarray:
        """Return how like each word its donors' are, along a new axis, or -inf where no pattern fits."""
        lengths = [_shared(edge[words][..., None], edge[theirs]) for edge in self._edges]
        end, start, vowels, shape = (
            np.float32(weight) * np.minimum(length, most)
            for length, (weight, most) in zip(
                lengths, (ENDING, BEGINNING, LAST_VOWELS, LAST_SHAPE), strict=True
            )
        )
        fits = (
            (patterns > 0)
            & (lengths[0] >= self._facts[0][patterns])
            & (lengths[1] >= self._facts[1][patterns])
        )
        return np.where(
            fits, sides[0][..., None] * (end + vowels + shape) + sides[1][..., None] * start, -np.inf
        )

    def reliability(self, theirs: np.ndarray, patterns: np.ndarray) -> np.ndarray:
        """Return (3, rows): how well each row's donors predict each other's pattern, end and start."""
        sides, judges = self.sides(patterns), np.argsort(patterns == 0, axis=1, kind="stable")[:, :JUDGES]
        theirs, patterns = np.take_along_axis(theirs, judges, 1), np.take_along_axis(patterns, judges, 1)
        votes = np.exp(self.likeness(theirs, theirs[:, None], patterns[:, None], sides[..., None]))
        votes *= 1 - np.eye(judges.shape[1], dtype=np.float32)
        parts = np.concatenate([patterns[None], self._facts[2:, patterns]])
        right = (votes * (parts[:, :, None] == parts[..., None])).sum(-1) / (votes.sum(-1) + STRANGER)
        return ((right * (patterns > 0)).sum(-1) + UNTRIED / 2) / ((patterns > 0).sum(1) + UNTRIED)

    def _describe(self, one: Pattern) -> tuple[int, ...]:
        edges = (one.old[-1], one.new[-1]), (one.old[0], one.new[0])
        changes = (self._changes.setdefault(edge, len(self._changes)) for edge in edges)
        return *(min(len(old), EDGE) for old, _ in edges), *changes


def _shared(edge: np.ndarray, other: np.ndarray) -> np.ndarray:
    """How many letters two edges share before they differ."""
    difference = edge ^ other
    return np.bitwise_count(~difference & (difference - np.uint64(1))) >> 3
