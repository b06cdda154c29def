"""A sentence with one blank, and the one rule for when two words are the same."""

import unicodedata
from typing import NamedTuple

import regex

from morphlab.core.errors import UserError

MASK = "<mask>"
BLANK = regex.compile(r"<mask>|\[mask\]|_{3,}", regex.IGNORECASE)
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:[-'’\u200c\u200d][\p{L}\p{M}]++)*+")
MAX_FRAME = 100_000


class Frame(NamedTuple):
    left: str
    """The text before the blank, with the space that ends it."""
    right: str
    answer: str = ""

    @classmethod
    def parse(cls, text: str, answer: str = "") -> "Frame":
        if len(text) > MAX_FRAME:
            raise UserError(f"The frame is over the limit of {MAX_FRAME:,} characters. Give one passage.")
        parts = BLANK.split(tidy(text))
        if len(parts) == 1:
            raise UserError(f"The frame has no blank. Put ___ or {MASK} in place of the missing word.")
        if len(parts) > 2:
            raise UserError(
                f"The frame has {len(parts) - 1} blanks, and one is filled at a time. "
                "Write a word in all but one of them."
            )
        return cls(parts[0], parts[1], tidy(answer))

    def sentence(self, word: str = MASK) -> str:
        return self.left + word + self.right


def tidy(text: str) -> str:
    """Composed letters and single spaces, as the models saw them in training."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def match_key(word: str) -> str:
    """Words match whatever their case, Unicode form or kind of apostrophe. Accents and tone marks count."""
    return tidy(tidy(word).replace("İ", "i").casefold()).replace("’", "'")
