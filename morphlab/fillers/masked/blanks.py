"""The ways to put masks in a frame for a search, and to read the tokens that fill them as a word.

A word with given affixes is sought in two ways. `Steered` finds those whose tokens straddle the edge of an
affix, as one token for "unable" does in `un___`. `Between` finds those whose affixes are tokens of their own.
"""

from functools import lru_cache

import regex
import torch

from morphlab.data.frames.frame import WORD
from morphlab.data.frames.scripts import UNSPACED, closed_up
from morphlab.data.frames.slot import Slot, outline
from morphlab.fillers.masked.tokenizer import Context, FrameTokenizer, Tokens

# U+FFFD stands for the first bytes of a letter that the next token completes.
UNFINISHED = regex.compile(r"(?:[\p{L}\ufffd][-'’\u200c\u200d\p{L}\p{M}\ufffd]*)?")


class Vocabulary:
    """Which tokens can spell a given beginning or ending."""

    def __init__(self, tokenizer: FrameTokenizer, size: int) -> None:
        self.pieces = [outline(tokenizer.piece(token)) for token in range(size)]
        self.spelling = lru_cache(256)(self._spelling)

    def _spelling(self, start: str, end: str) -> torch.Tensor:
        """(vocabulary,) whether a token agrees with both outlines, as far as it or they reach."""
        return torch.tensor(
            [
                (piece.startswith(start) or start.startswith(piece))
                and (piece.endswith(end) or end.endswith(piece))
                for piece in self.pieces
            ]
        )


class Blank:
    """Masks for a whole word, which any tokens may fill."""

    head: Tokens = ()
    tail: Tokens = ()
    """The word's tokens before and after the masks."""
    unmasked_ending = ""

    def __init__(self, tokenizer: FrameTokenizer, slot: Slot) -> None:
        self.tokenizer, self.slot = tokenizer, slot
        self.context = tokenizer.context(slot.frame)
        self.unspaced = bool(UNSPACED.search(slot.frame.sentence()))

    def allowed(self, tokens: Tokens, length: int) -> torch.Tensor | None:
        """Return which tokens may follow these, in a word of `length` tokens, or None for all."""
        return None

    def can_begin(self, tokens: Tokens) -> bool:
        """Whether the tokens can begin a word. Few words have given affixes, so the test is then stricter."""
        text = self._text(tokens)
        if not UNFINISHED.fullmatch(text):
            return False
        if not self.slot.is_affixed or not tokens or not text or "\ufffd" in text:
            return True
        return self.tokenizer.spell(self.slot.frame, text) == self.head + tokens

    def word(self, tokens: Tokens) -> str | None:
        """Return the word that the tokens make, if they make one that fits."""
        word = self.slot.fit(self._text(tokens) + self.unmasked_ending)
        return word if word and WORD.fullmatch(word) else None

    def is_spelt(self, word: str, tokens: Tokens) -> bool:
        """Whether the tokenizer itself cuts the word so."""
        return self.tokenizer.spell(self.slot.frame, word) == self.head + tokens + self.tail

    def _text(self, tokens: Tokens) -> str:
        text = self.tokenizer.word(tokens)
        return closed_up(text) if self.unspaced else text


class Steered(Blank):
    """Masks for a whole word, whose first and last tokens must agree with the affixes."""

    def __init__(self, tokenizer: FrameTokenizer, slot: Slot, vocabulary: Vocabulary) -> None:
        super().__init__(tokenizer, slot)
        self.vocabulary, self.start, self.end = vocabulary, outline(slot.beginning), outline(slot.ending)

    def allowed(self, tokens: Tokens, length: int) -> torch.Tensor:
        rest = self.start[len(outline(self._text(tokens))) :]
        return self.vocabulary.spelling(rest, self.end if len(tokens) == length - 1 else "")


class Between(Blank):
    """Masks between the tokens of the affixes."""

    def __init__(self, tokenizer: FrameTokenizer, slot: Slot) -> None:
        super().__init__(tokenizer, slot)
        self.head = tokenizer.spell(slot.frame, slot.beginning) if slot.beginning else ()
        self.tail, self.unmasked_ending = tokenizer.spell_ending(slot.ending), slot.ending
        self.context = Context(self.context.left + self.head, self.tail + self.context.right)

    def _text(self, tokens: Tokens) -> str:
        """Decode the word so far. The frame gives its beginning, since decoding may lose accents."""
        middle = self.tokenizer.word(self.head + tokens).removeprefix(self.tokenizer.word(self.head))
        return self.slot.beginning + (middle if self.slot.beginning[-1:].isalpha() else middle.lstrip())
