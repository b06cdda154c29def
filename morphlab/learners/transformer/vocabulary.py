"""From examples to arrays of ids, and back.

A *symbol* is something the model can write: a character, a function word or a whole top-level tag.
Its embedding is the sum of those of its *parts*, so `NOM(3,SG)` has a meaning even if only `NOM(3,PL)`
and `ACC(3,SG)` were seen in training.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from morphlab.core.tags import split_tags, tag_paths
from morphlab.learners.examples import Example
from morphlab.learners.lexemes import WORD

PAD, START, END, UNKNOWN = range(4)
SPECIALS = ["<pad>", "<start>", "<end>", "<unknown>"]
PIECE = regex.compile(rf" ?{WORD.pattern}|.", regex.DOTALL)


class Encoded(NamedTuple):
    """An example as ids. The id `len(vocabulary) + i` stands for the character `novel[i]`."""

    text: list[int]
    tags: np.ndarray
    """(tags, parts)"""
    target: list[int]
    novel: str

    @property
    def positions(self) -> int:
        return len(self.text) + len(self.tags)


class Vocabulary:
    def __init__(
        self, pieces: list[str], tags: list[str], parts: list[str], most_parts: int, flat: bool = False
    ) -> None:
        """If `flat`, each name in the source's tags has a position of its own, and no parts are summed."""
        self.flat = flat
        self.pieces, self.tags, self.parts, self.most_parts = pieces, tags, parts, most_parts
        self.symbols = [*SPECIALS, *pieces, *tags]
        self.first_tag = len(SPECIALS) + len(pieces)
        self.part_count = self.first_tag + len(parts)
        self._piece_ids = {piece: i for i, piece in enumerate(pieces, len(SPECIALS))}
        self.space = self._piece_ids.get(" ", PAD)
        self._tag_ids = {tag: i for i, tag in enumerate(tags, self.first_tag)}
        self._part_ids = {part: i for i, part in enumerate(parts, self.first_tag)}
        self._bags = lru_cache(maxsize=1 << 16)(self._tag_bags)

    @classmethod
    def build(cls, examples: Sequence[Example], words: frozenset[str], flat: bool = False) -> "Vocabulary":
        """Learn the symbols of `examples`. Each of `words` becomes one symbol, with the space before it."""
        texts = {text for example in examples for text in (example.source, example.target, example.hint)}
        pieces = {piece for text in texts for piece in PIECE.findall(text) if piece.lstrip() in words}
        bundles = {(role, getattr(e, role)) for e in examples for role in ("given", "wanted", "found")}
        bags = [bag for role, bundle in bundles for bag in _bundle_parts(role, bundle, flat)]
        return cls(
            pieces=sorted(pieces.union(*texts)),
            tags=sorted({tag for role, bundle in bundles if role == "found" for tag in split_tags(bundle)}),
            parts=sorted({part for bag in bags for part in bag}),
            most_parts=max(map(len, bags), default=1),
            flat=flat,
        )

    def __len__(self) -> int:
        return len(self.symbols)

    def __reduce__(self) -> tuple[type, tuple]:
        return Vocabulary, tuple(self.state().values())

    def state(self) -> dict:
        return {name: getattr(self, name) for name in ("pieces", "tags", "parts", "most_parts", "flat")}

    def symbol_parts(self) -> np.ndarray:
        """(symbols, parts): the ids to sum for each symbol's embedding."""
        pieces = np.zeros((self.first_tag, self.most_parts), np.int64)
        pieces[:, 0] = np.arange(self.first_tag)
        return np.concatenate([pieces, self._to_ids(_tag_parts("found", tag) for tag in self.tags)])

    def letters(self) -> np.ndarray:
        """(symbols,): which are single letters or marks."""
        letters = [len(symbol) == 1 and bool(WORD.match(symbol)) for symbol in self.symbols]
        return np.array(letters) & (np.arange(len(self)) < self.first_tag)

    def encode(self, example: Example) -> Encoded:
        novel = "".join(c for c in dict.fromkeys(example.source + example.hint) if c not in self._piece_ids)
        extra = {character: i for i, character in enumerate(novel, len(self))}
        found = [self._tag_ids.get(tag, UNKNOWN) for tag in split_tags(example.found)]
        # A model that only inflects has to copy from its lemma, even one that is a function word too.
        spelled = example.task == "inflection" and not self.tags
        source = list(example.source) if spelled else PIECE.findall(example.source)
        hint = [START, *self._text_ids(PIECE.findall(example.hint), extra), END] if example.hint else []
        return Encoded(
            text=[*hint, START, *self._text_ids(source, extra), END],
            tags=np.concatenate([self._bags("given", example.given), self._bags("wanted", example.wanted)]),
            target=[*self._text_ids(PIECE.findall(example.target), extra), *found, END],
            novel=novel,
        )

    def decode(self, ids: Iterable[int], novel: str) -> tuple[str, str]:
        """The text, without stray spaces, and the tags that `ids` spell."""
        text, tags = [], []
        for i in ids:
            if i >= len(self.symbols):
                text.append(novel[i - len(self.symbols)])
            elif i >= self.first_tag:
                tags.append(self.symbols[i])
            elif i > UNKNOWN:
                text.append(self.symbols[i])
        return " ".join(filter(None, "".join(text).split(" "))), ";".join(tags)

    def _text_ids(self, pieces: list[str], extra: dict[str, int]) -> list[int]:
        known, ids = self._piece_ids, []
        for piece in pieces:
            if piece in known:
                ids.append(known[piece])
            else:
                ids += [extra.get(character) or known.get(character, UNKNOWN) for character in piece]
        return ids

    def _tag_bags(self, role: str, bundle: str) -> np.ndarray:
        return self._to_ids(_bundle_parts(role, bundle, self.flat))

    def _to_ids(self, bags: Iterable[list[str]]) -> np.ndarray:
        """A tag of which no part is known is left out."""
        known = ([self._part_ids[part] for part in bag if part in self._part_ids] for bag in bags)
        rows = [(ids + [PAD] * self.most_parts)[: self.most_parts] for ids in known if ids]
        return np.array(rows, np.int32).reshape(-1, self.most_parts)


def _tag_parts(role: str, tag: str) -> list[str]:
    paths = tag_paths(tag)
    names = [":".join(path) for path in paths] + [f"*:{path[-1]}" for path in paths if len(path) > 1]
    return [f"{role} {name}" for name in names]


def _bundle_parts(role: str, bundle: str, flat: bool) -> list[list[str]]:
    """The parts at each position. Bracketed tags know their rank, since their order can carry word order."""
    if flat and role != "found":
        return [[f"{role} {path[-1]}"] for tag in split_tags(bundle) for path in tag_paths(tag)]
    bags, rank = [], 0
    for tag in split_tags(bundle):
        rank += "(" in tag
        bags.append(_tag_parts(role, tag) + [f"{role} #{rank}"] * ("(" in tag))
    return bags
