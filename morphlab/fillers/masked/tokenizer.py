"""A masked language model's tokenizer, as it cuts the text around a blank and the words in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from tokenizers import Tokenizer

from morphlab.core.model_folder import read_json
from morphlab.data.frames.frame import Frame

Tokens = tuple[int, ...]


class Context(NamedTuple):
    left: Tokens
    right: Tokens


@dataclass(frozen=True)
class FrameTokenizer:
    encode: Callable[[str], list[int]]
    """Adds no special token, and reads one in the text as ordinary letters."""
    decode: Callable[[Tokens], str]
    framed: list[int]
    """The mask, between the tokens that open and close a row."""
    mask: int
    unknown: int
    special: frozenset[int]
    window: int

    @classmethod
    def of(cls, tokenizer: Any) -> Self:
        """Wrap any tokenizer of `transformers`."""
        decoder = tokenizer.backend_tokenizer if tokenizer.is_fast else tokenizer
        return cls(
            partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True, verbose=False),
            partial(decoder.decode, skip_special_tokens=False),
            tokenizer.encode(tokenizer.mask_token),
            tokenizer.mask_token_id,
            tokenizer.unk_token_id,
            frozenset(tokenizer.all_special_ids),
            tokenizer.model_max_length,
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read the files that training saved, without importing `transformers`."""
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        config = read_json(folder / "tokenizer_config.json")
        added = tokenizer.get_added_tokens_decoder()
        special = {token.content: id for id, token in added.items() if token.special}
        framed, mask = tokenizer.encode(config["mask_token"]).ids, special[config["mask_token"]]
        tokenizer.encode_special_tokens = True
        return cls(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids,
            partial(tokenizer.decode, skip_special_tokens=False),
            framed,
            mask,
            special.get(config.get("unk_token"), mask),
            frozenset(special.values()),
            config["model_max_length"],
        )

    def context(self, frame: Frame) -> Context:
        return Context(tuple(self.encode(frame.left.rstrip())), self._continue(frame.right))

    def spell(self, frame: Frame, word: str) -> Tokens:
        """The word's tokens in the blank. They depend on whether a space comes before it."""
        if not frame.left:
            return tuple(self.encode(word))
        return self._continue(" " * frame.left[-1].isspace() + word)

    def spell_ending(self, ending: str) -> Tokens:
        """The tokens of letters that continue a word, cut after a character that they do not merge with."""
        for anchor in "0qx":
            alone, joined = self.encode(anchor), self.encode(anchor + ending)
            if joined[: len(alone)] == alone and self.special.isdisjoint(joined):
                return tuple(joined[len(alone) :])
        return self._continue(ending)

    def piece(self, token: int) -> str:
        """The token's letters, without the mark by which some tokenizers show that it continues a word."""
        return self.decode((self.mask, token)).removeprefix(self.decode((self.mask,))).strip()

    def word(self, tokens: Tokens) -> str:
        return self.decode(tokens).strip()

    def _continue(self, text: str) -> Tokens:
        """The tokens of text in mid-sentence. Alone, many tokenizers would put a space before it."""
        anchor = "," if text[:1].isalpha() else "a"
        return tuple(self.encode(anchor + text)[self._anchor_lengths[anchor] :])

    @cached_property
    def _anchor_lengths(self) -> dict[str, int]:
        return {anchor: len(self.encode(anchor)) for anchor in ",a"}
