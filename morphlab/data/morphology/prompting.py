"""How an example is put to a language model: `I will give him to her = give IND;FUT;...`."""

from collections.abc import Sequence
from typing import Any

from transformers import AutoTokenizer

from morphlab.data.morphology.examples import Example
from morphlab.data.pretrained import load_pretrained


class Prompter:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        # Never from the model's config: some of the mGPT family carry GPT-2's ids there.
        self.end: int = tokenizer.eos_token_id

    @classmethod
    def named(cls, name: str) -> "Prompter":
        return cls(load_pretrained(AutoTokenizer, name))

    def prompts(self, examples: Sequence[Example]) -> list[list[int]]:
        return self._ids([" ".join(filter(None, [e.source, e.given, e.wanted, "="])) for e in examples])

    def continuations(self, examples: Sequence[Example]) -> list[list[int]]:
        return [[*ids, self.end] for ids in self._ids([f" {e.target} {e.found}".rstrip() for e in examples])]

    def answer(self, ids: list[int]) -> str:
        """A continuation as one line of text."""
        return " ".join(self.tokenizer.decode(ids, skip_special_tokens=True).split())

    def _ids(self, texts: list[str]) -> list[list[int]]:
        if not texts:
            return []
        return self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
