"""Filling frames with any filler: its own candidates, the user's words, or the forms of a lemma."""

import logging
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.progress import tracked
from morphlab.data.frames.frame import Frame, typed
from morphlab.data.frames.slot import Slot
from morphlab.fillers.filler import Completer, Fill, Filler, Ranker, distinct, fitted

if TYPE_CHECKING:
    from morphlab.api.morphology import Cell

log = logging.getLogger(__name__)

MAX_COUNT = 1000
MAX_WORDS = 20_000


class Form(NamedTuple):
    word: str
    score: float
    tags: list[str]
    """Every cell of the paradigm that has this form."""

    def cells(self) -> list[str | float]:
        """Return the word, its score and its tags for a sheet, which has no number for minus infinity."""
        score = round(self.score, 2) if self.score > float("-inf") else "unknown letters"
        return [self.word, score, " | ".join(self.tags)]


class FrameFiller:
    """Ranks whole words for a frame's blank. In a frame such as `u___ile` they all have those affixes."""

    def __init__(self, filler: Filler) -> None:
        self.filler = filler

    def fill(self, frame: str | Frame, count: int = 10) -> list[Fill]:
        """Return up to `count` words for the blank (`___` or `<mask>`), best first."""
        return self.fill_batch([frame], count)[0]

    def fill_batch(self, frames: Iterable[str | Frame], count: int = 10) -> list[list[Fill]]:
        """Fill many frames, as `fill` does one."""
        if not isinstance(count, Integral) or not 1 <= count <= MAX_COUNT:
            raise UserError(f"Ask for 1 to {MAX_COUNT:,} candidates, not {count!r:.40}.")
        slots = list(map(Slot.of, questions(frames)))
        whole = [slot.frame for slot in slots if not slot.is_affixed]
        proposed = iter(self.filler.propose(whole, int(count)) if whole else [])
        completed = iter(self._complete([slot for slot in slots if slot.is_affixed], int(count)))
        return [
            distinct(fitted(next(completed), slot) if slot.is_affixed else next(proposed), count)
            for slot in slots
        ]

    def rank(self, frame: str | Frame, words: Iterable[str]) -> list[Fill]:
        """Return the given words, best first, on the scale of `fill`.

        Words that lack the frame's affixes are left out, with a warning.
        """
        slot, words = Slot.of(_question(frame)), _words(words)
        if unfit := [word for word in words if not slot.fit(word)]:
            message = "Left out %d of %d words that are not of the form %s, such as '%s'."
            log.warning(message, len(unfit), len(words), slot.around("___"), unfit[0])
        return self._rank(slot, list(dict.fromkeys(filter(None, map(slot.fit, words)))))

    def rank_forms(self, frame: str | Frame, paradigm: Iterable["Cell"]) -> list[Form]:
        """Return those forms of an inflector's `paradigm` that have the frame's affixes, best first."""
        slot = Slot.of(_question(frame))
        tags: dict[str, list[str]] = {}
        for cell in _cells(paradigm):
            if word := slot.fit(typed(cell.form)):
                tags.setdefault(word, []).append(cell.tags)
        return [Form(word, score, tags[word]) for word, score in self._rank(slot, list(tags))]

    def rank_each(
        self,
        frames: Iterable[str | Frame],
        count: int,
        words: Iterable[str] | None = None,
        paradigm: Iterable["Cell"] | None = None,
    ) -> list[list[Form]]:
        """Rank for each frame all of `words`, or the forms of `paradigm`, or else `count` of the model's."""
        if words is not None and paradigm is not None:
            raise UserError("Give either candidate words or a lemma's forms, and not both.")
        asked = questions(frames)
        each = tracked(asked, "Ranking", len(asked))
        if paradigm is not None:
            cells = _cells(paradigm)
            return [self.rank_forms(frame, cells) for frame in each]
        if words is None:
            ranked = self.fill_batch(asked, count)
        else:
            words = _words(words)
            ranked = [self.rank(frame, words) for frame in each]
        return [[Form(word, score, []) for word, score in fills] for fills in ranked]

    def _complete(self, slots: list[Slot], count: int) -> list[list[Fill]]:
        if not slots:
            return []
        if isinstance(self.filler, Completer):
            return self.filler.complete(slots, count)
        return self.filler.propose([slot.frame for slot in slots], MAX_COUNT)

    def _rank(self, slot: Slot, words: list[str]) -> list[Fill]:
        if not isinstance(self.filler, Ranker):
            raise UserError("This model proposes words and cannot score yours. Use a masked language model.")
        if len(words) > MAX_WORDS:
            raise UserError(f"{len(words):,} words are over the limit of {MAX_WORDS:,}. Rank them in parts.")
        scores = self.filler.score(slot.frame, words) if words else []
        return sorted(map(Fill, words, scores), key=lambda fill: -fill.score)


def listed[T](values: Iterable[T], name: str) -> list[T]:
    """Return the values as a list. A string, record or table is refused, as it would be misread."""
    is_one = isinstance(values, str | bytes) or hasattr(values, "_fields") or hasattr(values, "columns")
    if is_one or not isinstance(values, Iterable):
        raise UserError(f"Give the {name} as a list, even if there is only one, and not as {values!r:.40}.")
    return list(values)


def questions(frames: Iterable[str | Frame]) -> list[Frame]:
    """Parse frames and take their answers away, so that no filler is shown them."""
    frames, parsed = listed(frames, "frames"), []
    for number, frame in enumerate(frames, 1):
        try:
            parsed.append(_question(frame))
        except UserError as error:
            if len(frames) == 1:
                raise
            raise UserError(f"Frame {number}, {frame!r:.60}: {error}") from None
    return parsed


def _question(frame: str | Frame) -> Frame:
    if isinstance(frame, Frame) and isinstance(frame.left, str) and isinstance(frame.right, str):
        return frame._replace(answer="")
    return Frame.parse(frame)  # type: ignore[arg-type]


def _words(words: Iterable[str]) -> list[str]:
    words = listed(words, "words")
    for word in words:
        if not isinstance(word, str):
            raise UserError(f"Each word must be text, and {word!r:.40} is not.")
    return list(dict.fromkeys(filter(None, map(typed, words))))


def _cells(paradigm: Iterable["Cell"]) -> list["Cell"]:
    cells = listed(paradigm, "paradigm")
    if not all(isinstance(getattr(cell, "form", None), str) and hasattr(cell, "tags") for cell in cells):
        raise UserError(
            "Give the paradigm as an inflector's `paradigm` returns it. `rank` takes plain words."
        )
    return cells
