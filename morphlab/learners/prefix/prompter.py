"""How an example is put to a language model: `I will give him to her = give IND;FUT;...`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import AutoTokenizer

from morphlab.core.pretrained import load_pretrained
from morphlab.learners.examples import Example

IGNORED = -100

Tokens = tuple[list[int], list[int]]


class PromptBatch(NamedTuple):
    ids: Tensor
    """(rows, length): prompt and continuation. Padding comes last, where causal attention never reads it."""
    places: Tensor
    """(rows, longest continuation): the positions whose next token is scored."""
    labels: Tensor
    """Those next tokens, then IGNORED."""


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

    def rows(self, examples: Sequence[Example]) -> list[Tokens]:
        """Return each example's prompt and continuation."""
        answers = self._ids([f" {e.target} {e.found}".rstrip() for e in examples])
        return list(zip(self.prompts(examples), ([*ids, self.end] for ids in answers), strict=True))

    def answer(self, ids: list[int]) -> str:
        """A continuation as one line of text."""
        return " ".join(self.tokenizer.decode(ids, skip_special_tokens=True).split())

    def _ids(self, texts: list[str]) -> list[list[int]]:
        if not texts:
            return []
        return self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]


def collate(rows: Sequence[Tokens], multiple: int = 1) -> PromptBatch:
    """Pad rows into tensors, with lengths rounded up to `multiple`."""
    length, scored = max(map(row_length, rows)) - 1, max(len(answer) for _, answer in rows)
    ids = torch.zeros(len(rows), length + -length % multiple, dtype=torch.long)
    labels = torch.full((len(rows), scored + -scored % multiple), IGNORED)
    places = torch.zeros_like(labels)
    for row, (prompt, answer) in enumerate(rows):
        end = len(prompt) + len(answer) - 1
        ids[row, :end] = torch.tensor(prompt + answer[:-1])
        labels[row, : len(answer)] = torch.tensor(answer)
        places[row, : len(answer)] = torch.arange(len(prompt) - 1, end)
    return PromptBatch(ids, places, labels)


def row_length(row: Tokens) -> int:
    return len(row[0]) + len(row[1])
