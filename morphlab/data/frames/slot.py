"""The word that holds a frame's blank, with the letters that the frame gives it, as in `u___ile`."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

import regex

from morphlab.data.frames.frame import JOINER, WORD, Frame, match_key
from morphlab.data.frames.scripts import UNSPACED

BEGINNING = regex.compile(rf"(?r)\p{{L}}(?:{JOINER}?[\p{{L}}\p{{M}}])*{JOINER}?")
"""Matched backwards from the blank."""
ENDING = regex.compile(rf"(?:{JOINER}?[\p{{L}}\p{{M}}])*")
REST_OF_LETTER = r"[\p{InCombiningDiacriticalMarks}\p{GCB=V}\p{GCB=T}]"
"""An accent, or the rest of a Hangul syllable: either makes another letter of the one before it."""


class Slot(NamedTuple):
    frame: Frame
    """The frame with the whole word blanked."""
    beginning: str = ""
    ending: str = ""

    @classmethod
    def of(cls, frame: Frame) -> Self:
        """Take the letters that touch the blank. In a script without spaces they are other words."""
        before, after = BEGINNING.match(frame.left), ENDING.match(frame.right)
        beginning, ending = before[0] if before else "", after[0] if after else ""
        if UNSPACED.search(beginning + ending):
            return cls(frame)
        whole = Frame(frame.left.removesuffix(beginning), frame.right.removeprefix(ending))
        return cls(whole, beginning, ending)

    @property
    def is_affixed(self) -> bool:
        return bool(self.beginning or self.ending)

    def around(self, middle: str) -> str:
        """Return the word that has `middle` in the blank."""
        return unicodedata.normalize("NFC", self.beginning + middle + self.ending)

    def fit(self, word: str) -> str | None:
        """Return a whole word with its affixes as the frame spells them, or None if it lacks them."""
        if not self.is_affixed:
            return word
        middle = self.middle(word)
        return self.around(middle) if middle else None

    def middle(self, word: str) -> str | None:
        """Return the part of a whole word that falls in the blank, or None if it lacks the affixes."""
        # An ending may open with an accent, which belongs to the last letter of the blank.
        opens_with_mark = self.ending and unicodedata.combining(self.ending[0])
        texts = (self.beginning, self.ending, word)
        *affixes, word = (unicodedata.normalize("NFD" if opens_with_mark else "NFC", text) for text in texts)
        found = _pattern(*affixes).fullmatch(word)
        return unicodedata.normalize("NFC", found[1]) if found else None

    def coin(self, word: str) -> list[str]:
        """Return the words made by putting the affixes on a word, in place of at most as many letters."""
        letters = regex.findall(r"\X", word)
        cuts = product(range(len(self.beginning) + 1), range(len(self.ending) + 1))
        middles = (
            letters[start : len(letters) - end] for start, end in cuts if 2 * (start + end) < len(letters)
        )
        return list(filter(WORD.fullmatch, (self.around("".join(middle)) for middle in middles)))

    def fitting(self, words: Sequence[str], outlines: Sequence[str]) -> list[int]:
        """Return the places of the words that fit. The `outline` of each rules out most of them quickly."""
        start, end = outline(self.beginning), outline(self.ending)
        near = (at for at, shape in enumerate(outlines) if shape.startswith(start) and shape.endswith(end))
        return [at for at in near if self.fit(words[at])]


def with_parts(frames: Sequence[Frame]) -> list[Frame]:
    """Cut the affixes off answers that are whole words, so that each answer is what its blank hides.

    An answer that has its frame's affixes could be either. It is a part if most of the answers can only be.
    """
    slots = list(map(Slot.of, frames))
    middles = {at: slot.middle(frames[at].answer) for at, slot in enumerate(slots) if slot.is_affixed}
    if 2 * list(middles.values()).count(None) > len(middles):
        return list(frames)
    return [frame._replace(answer=middles.get(at) or frame.answer) for at, frame in enumerate(frames)]


def outline(text: str) -> str:
    """Return a spelling that every case and Unicode form of the text shares."""
    return unicodedata.normalize("NFD", match_key(text)).upper()


@lru_cache(1000)
def _pattern(beginning: str, ending: str) -> regex.Pattern[str]:
    start, end = (regex.sub("['’]", "['’]", regex.escape(affix)) for affix in (beginning, ending))
    return regex.compile(rf"{start}(?!{REST_OF_LETTER})(.+){end}", regex.IGNORECASE)
