"""Asking a masked language model about the masks in a frame."""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple, Self

import torch
from safetensors.torch import load_file

from morphlab.core.devices import has_bfloat16
from morphlab.core.model_folder import read_json
from morphlab.fillers.masked.packed import Packed, Row, can_pack
from morphlab.fillers.masked.padded import Padded, load_masked
from morphlab.fillers.masked.tokenizer import Context, FrameTokenizer, Tokens

OUTPUT_ROWS = 128
"""How many rows share a pass of the output layer, which in XLM-R is twice the size of all the others."""
MAX_WINDOW = 512


class Query(NamedTuple):
    """Asks for the next token of a word of `length` tokens that begins with `prefix`."""

    context: Context
    length: int
    prefix: Tokens = ()


class Cloze:
    def __init__(
        self, network: Packed | Padded, tokenizer: FrameTokenizer, window: int | None = None
    ) -> None:
        self.network, self.tokenizer = network, tokenizer
        at = tokenizer.framed.index(tokenizer.mask)
        self.opening, self.closing = tuple(tokenizer.framed[:at]), tuple(tokenizer.framed[at + 1 :])
        self.window = min(network.window, tokenizer.window, window or MAX_WINDOW) - len(tokenizer.framed) + 1

    @classmethod
    def load(cls, name: str | Path, device: torch.device, bfloat16: bool, window: int | None = None) -> Self:
        """Load a hub name or a folder. `bfloat16` applies only where the hardware computes in it."""
        network, pretrained = load_masked(name, device)
        tokenizer = FrameTokenizer.of(pretrained)
        halved = bfloat16 and has_bfloat16(device.type)
        config, dtype = network.config.to_dict(), torch.bfloat16 if halved else torch.float32
        if can_pack(config):
            return cls(Packed(config, network.state_dict(), dtype), tokenizer, window)
        return cls(Padded(network, pretrained.pad_token_id, dtype), tokenizer, window)

    @classmethod
    def read(cls, folder: Path, device: torch.device) -> Self:
        """Load a folder that training saved, in float32 and if possible without importing `transformers`."""
        config = read_json(folder / "config.json")
        if not can_pack(config):
            return cls.load(folder, device, bfloat16=False)
        saved = load_file(folder / "model.safetensors")
        weights = {name: tensor.to(device, torch.float32) for name, tensor in saved.items()}
        return cls(Packed(config, weights, torch.float32), FrameTokenizer.read(folder))

    def predict(self, queries: Sequence[Query]) -> Iterator[tuple[list[int], torch.Tensor]]:
        """Batches of the queries' indices, and their log probabilities as (batch, vocabulary)."""
        rows = [self._row(query) for query in queries]
        waiting = sorted(range(len(rows)), key=lambda index: -len(rows[index].tokens))
        for batch in batched(waiting, OUTPUT_ROWS):
            yield list(batch), self.network.logits([rows[index] for index in batch]).log_softmax(-1)

    def _row(self, query: Query) -> Row:
        """Make a row that asks about the first mask, cut evenly around the blank to fit the window."""
        (left, right), room = query.context, self.window - query.length
        kept = min(len(left), max(room // 2, room - len(right)))
        before = self.opening + left[len(left) - kept :] + query.prefix
        masks = (self.tokenizer.mask,) * (query.length - len(query.prefix))
        return Row(before + masks + right[: room - kept] + self.closing, [len(before)])
