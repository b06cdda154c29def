"""Filling frames with any filler: its own candidates, the user's words, or the forms of a lemma."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.progress import tracked
from morphlab.data.frames.frame import Frame, tidy
from morphlab.fillers.filler import Fill, Filler, Ranker, distinct

if TYPE_CHECKING:
    from morphlab.api.morphology import Cell

MAX_COUNT = 1000
MAX_WORDS = 20_000


class Form(NamedTuple):
    word: str
    score: float
    tags: list[str]
    """Every cell of the paradigm that has this form."""

    def cells(self) -> list[str | float]:
        """The word, its score and its tags for a sheet, which has no number for minus infinity."""
        score = round(self.score, 2) if self.score > float("-inf") else "unknown letters"
        return [self.word, score, " | ".join(self.tags)]


class FrameFiller:
    def __init__(self, filler: Filler) -> None:
        self.filler = filler

    def fill(self, frame: str | Frame, count: int = 10) -> list[Fill]:
        """Up to `count` words for the blank (`___` or `<mask>`), best first."""
        return self.fill_batch([frame], count)[0]

    def fill_batch(self, frames: Iterable[str | Frame], count: int = 10) -> list[list[Fill]]:
        if not 1 <= count <= MAX_COUNT:
            raise UserError(f"Ask for 1 to {MAX_COUNT:,} candidates, not {count}.")
        proposed = self.filler.propose([_question(frame) for frame in frames], count)
        return [distinct(fills, count) for fills in proposed]

    def rank(self, frame: str | Frame, words: Iterable[str]) -> list[Fill]:
        """The given words, best first, on the scale of `fill`."""
        if not isinstance(self.filler, Ranker):
            raise UserError("This model proposes words and cannot score yours. Use a masked language model.")
        words = list(dict.fromkeys(filter(None, map(tidy, words))))
        if len(words) > MAX_WORDS:
            raise UserError(f"{len(words):,} words are over the limit of {MAX_WORDS:,}. Rank them in parts.")
        scores = self.filler.score(_question(frame), words) if words else []
        return sorted(map(Fill, words, scores), key=lambda fill: -fill.score)

    def rank_forms(self, frame: str | Frame, paradigm: Iterable["Cell"]) -> list[Form]:
        """The forms that an inflector's `paradigm` gave, best first."""
        tags: dict[str, list[str]] = {}
        for cell in paradigm:
            tags.setdefault(tidy(cell.form), []).append(cell.tags)
        return [Form(word, score, tags[word]) for word, score in self.rank(frame, tags)]

    def rank_each(
        self,
        frames: Sequence[str | Frame],
        count: int,
        words: Iterable[str] | None = None,
        paradigm: Iterable["Cell"] | None = None,
    ) -> list[list[Form]]:
        """Rank for each frame all of `words`, or the forms of `paradigm`, or else `count` of the model's."""
        if words is not None and paradigm is not None:
            raise UserError("Give either candidate words or a lemma's forms, and not both.")
        each = tracked(frames, "Ranking", len(frames))
        if paradigm is not None:
            cells = list(paradigm)
            return [self.rank_forms(frame, cells) for frame in each]
        if words is None:
            ranked = self.fill_batch(frames, count)
        else:
            words = words if isinstance(words, str) else list(words)
            ranked = [self.rank(frame, words) for frame in each]
        return [[Form(word, score, []) for word, score in fills] for fills in ranked]


def _question(frame: str | Frame) -> Frame:
    """Parse a frame and take its answer away, so that no filler is shown it."""
    return Frame.parse(frame) if isinstance(frame, str) else frame._replace(answer="")
