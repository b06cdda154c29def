"""Any masked language model of `transformers`, with its output layer run only where logits are wanted."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from morphlab.core.devices import predicting
from morphlab.core.errors import UserError
from morphlab.core.pretrained import load_pretrained
from morphlab.fillers.masked.packed import Row, batches


def load_masked(name: str | Path, device: torch.device) -> tuple[Any, Any]:
    """The network and the tokenizer of a hub name or a folder."""
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    attention = "eager" if device.type == "cpu" else None  # the fused kind is slow in bfloat16
    network, loading = load_pretrained(
        AutoModelForMaskedLM,
        str(name),
        attn_implementation=attention,
        dtype=torch.float32,
        output_loading_info=True,
    )
    tokenizer = load_pretrained(AutoTokenizer, str(name))
    if loading["missing_keys"] or tokenizer.mask_token is None or network.config.is_encoder_decoder:
        raise UserError(f"{name} was not saved as a masked language model. Choose one like RoBERTa or BERT.")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UserError(f"{name} has no tokenizer. Save the model's tokenizer in the same folder.")
    return network.to(device), tokenizer


def logits_at(network: Any, ids: Tensor, positions: Tensor, attention_mask: Tensor | None = None) -> Tensor:
    """(positions, vocabulary) for places in the flattened `ids`. The output layer sees only those."""

    def keep(module: Any, inputs: Any, output: Any) -> None:
        states = output[0].flatten(0, 1).index_select(0, positions)
        output["last_hidden_state"] = states[None].to(network.dtype)

    # Each architecture has its own name for the output layer, so it cannot be called alone.
    with network.base_model.register_forward_hook(keep):
        return network(input_ids=ids, attention_mask=attention_mask).logits[0]


def window(network: Any) -> int:
    """How many tokens the network has positions for. RoBERTa and its kin count on from the padding id."""
    table = getattr(getattr(network.base_model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    positions = getattr(network.config, "max_position_embeddings", sys.maxsize)
    return positions if padding is None else positions - padding - 1


class Padded:
    def __init__(self, network: Any, pad: int, dtype: torch.dtype = torch.float32) -> None:
        """Wrap the network, and change its encoder in place to multiply in `dtype`."""
        self.network, self.pad = network.eval(), pad
        self.window, self.vocabulary = window(network), network.config.vocab_size
        if dtype != torch.float32:
            encoder = network.base_model
            for layer in encoder.modules():
                if isinstance(layer, torch.nn.Linear):
                    layer.to(dtype)
            encoder.forward = torch.autocast(encoder.device.type, dtype)(encoder.forward)

    def logits(self, rows: Sequence[Row]) -> Tensor:
        """Return the logits at the rows' places, as (places, vocabulary)."""
        with predicting(self.network.device):
            return torch.cat([self._batch(batch) for batch in batches(rows, self.network.device)])

    def _batch(self, rows: Sequence[Row]) -> Tensor:
        width, device = max(len(row.tokens) for row in rows), self.network.device
        ids = torch.tensor(
            [row.tokens + (self.pad,) * (width - len(row.tokens)) for row in rows], device=device
        )
        positions = [number * width + place for number, row in enumerate(rows) for place in row.places]
        return logits_at(self.network, ids, torch.tensor(positions, device=device), ids != self.pad)
