"""The one protocol behind which masked language models, chat models and counts fill a frame."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from morphlab.data.frames.frame import Frame, match_key
from morphlab.data.frames.slot import Slot


class Fill(NamedTuple):
    word: str
    score: float
    """Higher is better. A natural-log probability, where the filler has one."""


class Filler(Protocol):
    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        """For each frame, up to `count` distinct words for the blank, best first."""
        ...


@runtime_checkable
class Ranker(Filler, Protocol):
    def score(self, frame: Frame, words: Sequence[str]) -> list[float]:
        """How well each of any words fits the blank, on the scale of `propose`."""
        ...


@runtime_checkable
class Completer(Filler, Protocol):
    def complete(self, slots: Sequence[Slot], count: int) -> list[list[Fill]]:
        """For each slot, up to `count` whole words with its affixes, best first.

        A filler without this method is asked for many words in the slot's frame, and those that fit are kept.
        """
        ...


def fitted(fills: Iterable[Fill], slot: Slot) -> Iterator[Fill]:
    """The fills that have the slot's affixes, spelt with the frame's own letters."""
    return (Fill(word, fill.score) for fill in fills if (word := slot.fit(fill.word)))


def distinct(fills: Iterable[Fill], count: int) -> list[Fill]:
    """The first `count` fills that are different words by the matching rule."""
    kept: dict[str, Fill] = {}
    for fill in fills:
        if len(kept) == count:
            break
        if key := match_key(fill.word):
            kept.setdefault(key, fill)
    return list(kept.values())
