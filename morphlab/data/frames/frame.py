"""A sentence with one blank, and the one rule for when two words are the same."""

import unicodedata
from typing import NamedTuple

import regex

from morphlab.core.errors import UserError
from morphlab.data.frames.scripts import LETTER

MASK = "<mask>"
BLANK = regex.compile(r"<mask>|\[mask\]|[_\uff3f]{3,}", regex.IGNORECASE)
JOINER = r"[-'’\u200c\u200d]"
WORD = regex.compile(rf"\p{{L}}[\p{{L}}\p{{M}}]*+(?:{JOINER}[\p{{L}}\p{{M}}]++)*+")
MAX_FRAME = 100_000
# Joiners are part of the spelling, and in a script without spaces U+200B divides the words.
INVISIBLE = regex.compile(
    rf"[\xad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<!{LETTER})\u200b(?!{LETTER})",
    regex.VERSION1,
)
NOT_TEXT = regex.compile(r"\p{Cs}")


class Frame(NamedTuple):
    left: str
    """The text before the blank, with the space that ends it."""
    right: str
    answer: str = ""

    @classmethod
    def parse(cls, text: str, answer: str = "") -> "Frame":
        """Cut a typed sentence at its one blank."""
        if not isinstance(text, str):
            raise UserError(f"A frame is text, such as 'The chef ___ the onions.', and not {text!r:.40}.")
        if len(text) > MAX_FRAME:
            raise UserError(f"The frame is over the limit of {MAX_FRAME:,} characters. Give one passage.")
        parts = BLANK.split(typed(text))
        if len(parts) == 1:
            raise UserError(f"The frame has no blank. Put ___ or {MASK} in place of the missing word.")
        if len(parts) > 2:
            raise UserError(
                f"The frame has {len(parts) - 1} blanks, and one is filled at a time. "
                "Write a word in all but one of them."
            )
        return cls(parts[0], parts[1], typed(answer))

    def sentence(self, word: str = MASK) -> str:
        """Return the text with `word` in place of the blank alone. `Slot` puts in a whole word."""
        return self.left + word + self.right


def tidy(text: str) -> str:
    """Compose the letters and make the spaces single, as the models saw them in training."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def typed(text: str) -> str:
    """Tidy a user's frame or word, and remove the invisible characters that copying leaves in it."""
    if NOT_TEXT.search(text):
        raise UserError(f"{text!r:.40} holds bytes that are not text. Type it again, or save it as UTF-8.")
    return tidy(INVISIBLE.sub("", text))


def match_key(word: str) -> str:
    """Return a spelling without case, Unicode form or kind of apostrophe. Accents and tone marks stay."""
    return tidy(tidy(word).replace("İ", "i").casefold()).replace("’", "'")
