"""The change from one form to another, as a pattern that other words can undergo."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Prefix

SHORTEST_STEM = 3
"""A shared stretch of this length stays whole. Forms that have none, as in templates, are aligned freely."""


class Pattern(NamedTuple):
    """`old[0]`, a stretch that stays, `old[1]`, and so on, become the same with `new` in place of `old`."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    stays: tuple[int, ...]
    """The lengths of the stretches that stay. The longest is given as 0, and may have any."""

    def apply(self, word: str) -> str:
        """Return the changed word, or "" if it lacks what changes."""
        old, new, stays = self
        if not (word.startswith(old[0]) and word.endswith(old[-1])):
            return ""
        inside = word[len(old[0]) : len(word) - len(old[-1])]
        if len(stays) < 2:
            return new[0] + inside + new[-1] if stays and inside else new[0] * (not stays and word == old[0])
        spare = len(inside) - sum(stays) - sum(map(len, old[1:-1]))
        pieces, at = [new[0]], 0
        for length, before, after in zip(stays, (*old[1:-1], ""), new[1:], strict=True):
            end = at + (length or spare)
            if spare < 0 or not inside.startswith(before, end):
                return self._apply_anywhere(inside)
            pieces += inside[at:end], after
            at = end + len(before)
        return "".join(pieces)

    def _apply_anywhere(self, inside: str) -> str:
        """Change the last place that has each inner stretch, as an umlaut does whatever follows it."""
        changed = self.new[-1]
        for before, after in zip(self.old[-2:0:-1], self.new[-2:0:-1], strict=True):
            if not before or before not in inside:
                return ""
            inside, _, rest = inside.rpartition(before)
            changed = after + rest + changed
        return self.new[0] + inside + changed

    def __str__(self) -> str:
        return f"{'…'.join(self.old)} → {'…'.join(self.new)}"


@lru_cache(maxsize=1 << 17)
def pattern(source: str, target: str) -> Pattern:
    """Align two forms around the longest stretch that they share."""
    start = Prefix.similarity(source, target)
    if start >= SHORTEST_STEM and (2 * start >= len(source) or 2 * start >= len(target)):
        return _around("", "", source[start:], target[start:])
    stem = shared_stretch(source, target)
    if len(stem) < SHORTEST_STEM:
        old, new, stays = _aligned(source, target)
        longest = stays.index(max(stays)) if stays else -1
        return Pattern(old, new, tuple(n * (i != longest) for i, n in enumerate(stays)))
    (old_start, _, old_end), (new_start, _, new_end) = source.partition(stem), target.partition(stem)
    return _around(old_start, new_start, old_end, new_end)


def shared_stretch(word: str, other: str) -> str:
    """Return the first of the longest stretches that two words share."""
    at, found = 0, ""
    for end in range(1, len(word) + 1):
        if word[at:end] in other:
            found = word[at:end]
        else:
            at += 1
    return found


@lru_cache(maxsize=1 << 16)
def _around(old_start: str, new_start: str, old_end: str, new_end: str) -> Pattern:
    before, after = _aligned(old_start, new_start), _aligned(old_end, new_end)
    return Pattern(before.old + after.old, before.new + after.new, (*before.stays, 0, *after.stays))


def _aligned(source: str, target: str) -> Pattern:
    blocks = LCSseq.editops(source, target).as_matching_blocks()  # the last is empty, and stands at the ends
    old, new, i, j = [], [], 0, 0
    for a, b, size in blocks:
        old.append(source[i:a])
        new.append(target[j:b])
        i, j = a + size, b + size
    return Pattern(tuple(old), tuple(new), tuple(block.size for block in blocks[:-1]))
