"""Finding the stem that a source and its target share."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from morphlab.learners.examples import Example
from morphlab.learners.lexemes import WORD


class Piece(NamedTuple):
    """`length` equal characters, from these offsets in the source and the target."""

    source: int
    target: int
    length: int


def align(source: str, target: str) -> list[Piece]:
    """The stretches that a longest common subsequence matches, in order."""
    blocks = LCSseq.editops(source, target).as_matching_blocks()
    return [Piece(block.a, block.b, block.size) for block in blocks if block.size]


def shared_stem(example: Example, function_words: frozenset[str]) -> Piece:
    """The longest stretch that a content word of the source shares with one of the target."""
    source = _blank_out(example.source, function_words, "\0")
    target = _blank_out(example.target, function_words, "\1")
    return Piece(*SequenceMatcher(None, source, target, autojunk=False).find_longest_match())


def vowels(words: Iterable[str]) -> frozenset[str]:
    """Sukhotin's algorithm: vowels are the letters that most often stand next to non-vowels."""
    beside: Counter[tuple[str, str]] = Counter()
    for word in words:
        for left, right in pairwise(word):
            if left != right:
                beside.update([(left, right), (right, left)])
    weights: Counter[str] = Counter()
    for (letter, _), count in sorted(beside.items()):
        weights[letter] += count
    found = set()
    while weights and (top := weights.most_common(1)[0])[1] > 0:
        found.add(top[0])
        del weights[top[0]]
        for letter in weights:
            weights[letter] -= 2 * beside[letter, top[0]]
    return frozenset(found)


def _blank_out(text: str, words: frozenset[str], blank: str) -> str:
    """Overwrite all but the letters of content words, keeping every offset."""
    kept = [blank] * len(text)
    for word in WORD.finditer(text):
        if word[0] not in words:
            kept[word.start() : word.end()] = word[0]
    return "".join(kept)


def replace_letters(example: Example, new: dict[tuple[int, int], str]) -> Example:
    """Write each string of `new` over one character, at its offsets in the source and the target.

    A hint changes too, where it is aligned with the source.
    """
    source, target, hint = list(example.source), list(example.target), list(example.hint)
    pieces = align(example.source, example.hint) if hint else []
    in_hint = {piece.source + i: piece.target + i for piece in pieces for i in range(piece.length)}
    for (in_source, in_target), letters in new.items():
        source[in_source] = target[in_target] = letters
        if in_source in in_hint:
            hint[in_hint[in_source]] = letters
    return example._replace(source="".join(source), target="".join(target), hint="".join(hint))
