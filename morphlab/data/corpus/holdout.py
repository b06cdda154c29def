"""Choosing validation lines that training does not contain.

Random passages are the candidates, and one pass over the corpus compares every line with them. A copy of a
candidate (the same letters) is held out with it. A candidate that overlaps any other line stays in training:
two lines overlap if they share eight words in a row, or one has four words or more and lies inside the other.
"""

import heapq
import random
from collections.abc import Callable, Iterable, Iterator

from morphlab.data.corpus.letters import Keeping, fold
from morphlab.data.corpus.store import Document

SHARE = 0.01
MAX_LINES = 3000
PASSAGE_LINES = 20
MAX_WORDS = 300
MAX_COPIES = 10
SHORTEST_RUN, LONGEST_RUN = 4, 8
_LETTERS_AND_SPACES = Keeping(r"[\p{L}\p{M}\s]")

Words = tuple[str, ...]


def choose_validation(read: Callable[[], Iterable[Document]], total: int, trained: int = 0) -> set[int]:
    """The positions of the validation lines among the `total` lines of the documents that `read` gives.

    The first `trained` lines are never chosen, since a model may have learned them.
    """
    target = min(MAX_LINES, max(1, round(total * SHARE)))
    passages = _passages(read(), size=max(1, min(PASSAGE_LINES, total // PASSAGE_LINES)), skip=trained)
    drawn = [[_words(line) for line in passage] for passage in _draw(passages, 2 * target + 200)]
    candidates = {
        "".join(words): words for passage in drawn for words in passage if 0 < len(words) <= MAX_WORDS
    }
    copies = _isolated_copies(candidates, (line for document in read() for line in document.lines))
    copies = {key: positions for key, positions in copies.items() if positions[0] >= trained}
    chosen: set[int] = set()
    for passage in drawn:
        if len(chosen) >= target:
            break
        positions = {position for words in passage for position in copies.get("".join(words), [])}
        if len(chosen | positions) <= total // 2:
            chosen |= positions
    return chosen


def _words(line: str) -> Words:
    return tuple(fold(line).translate(_LETTERS_AND_SPACES).split())


def _passages(documents: Iterable[Document], size: int, skip: int) -> Iterator[list[str]]:
    for document in documents:
        for start in range(skip, len(document.lines), size):
            yield document.lines[start : start + size]
        skip = max(0, skip - len(document.lines))


def _draw(passages: Iterable[list[str]], lines: int) -> list[list[str]]:
    """Passages in a seeded random order, as many as hold that number of lines."""
    chance = random.Random(0)
    heap: list[tuple[float, list[str]]] = []
    held = 0
    for passage in passages:
        heapq.heappush(heap, (chance.random(), passage))
        held += len(passage)
        while held - len(heap[0][1]) >= lines:
            held -= len(heapq.heappop(heap)[1])
    return [passage for _, passage in sorted(heap, reverse=True)]


def _isolated_copies(candidates: dict[str, Words], lines: Iterable[str]) -> dict[str, list[int]]:
    """For each candidate that overlaps no other line and is not boilerplate, the positions of its copies."""
    openings: dict[Words, list[tuple[str, int]]] = {}
    for key, words in candidates.items():
        for start, opening in enumerate(_openings(words)):
            openings.setdefault(opening, []).append((key, start))
    copies: dict[str, list[int]] = {key: [] for key in candidates}
    for position, line in enumerate(lines):
        words = _words(line)
        own = "".join(words)
        if own in copies:
            copies[own].append(position)
            if len(copies[own]) > MAX_COPIES:
                del copies[own]
        if openings.keys().isdisjoint(_openings(words)):  # true of most lines, and quicker than the loop
            continue
        for here, opening in enumerate(_openings(words)):
            for key, there in openings.get(opening, ()):
                if key != own and key in copies and _overlap(words, here, candidates[key], there):
                    del copies[key]
    return copies


def _openings(words: Words) -> Iterator[Words]:
    return zip(*[words[offset:] for offset in range(SHORTEST_RUN)], strict=False)


def _overlap(a: Words, a_start: int, b: Words, b_start: int) -> bool:
    length = min(LONGEST_RUN, len(a), len(b))
    run = a[a_start : a_start + length]
    return len(run) == length and run == b[b_start : b_start + length]
