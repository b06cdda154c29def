"""BERT, RoBERTa and XLM-R for prediction alone, from their weights, with no import of `transformers`.

Rows lie end to end, so no layer sees padding, and those of one length share a call of attention. After the
last attention only the wanted places go on. The residual stream and the output layer keep float32, since
rounded logits would tie.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from morphlab.core.devices import predicting
from morphlab.fillers.masked.onednn import FrozenLinear

CPU_TOKENS, GPU_TOKENS = 1024, 8192


class Row(NamedTuple):
    tokens: tuple[int, ...]
    places: Sequence[int]
    """Where the logits are wanted."""


class Names(NamedTuple):
    encoder: str
    dense: str
    norm: str
    output: str


ROBERTA = Names("roberta", "lm_head.dense", "lm_head.layer_norm", "lm_head")
BERT = Names(
    "bert", "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions"
)
NAMES = {"roberta": ROBERTA, "xlm-roberta": ROBERTA, "bert": BERT}


def can_pack(config: Mapping[str, Any]) -> bool:
    return config["model_type"] in NAMES and config["hidden_act"] == "gelu" and not config.get("is_decoder")


def batches(rows: Sequence[Row], device: torch.device) -> Iterator[Sequence[Row]]:
    """Group rows, which come longest first, into batches that suit the device."""
    tokens = CPU_TOKENS if device.type == "cpu" else GPU_TOKENS
    while rows:
        size = tokens // len(rows[0].tokens) or 1
        yield rows[:size]
        rows = rows[size:]


class Layer(NamedTuple):
    project: FrozenLinear
    """To queries, keys and values."""
    merge: FrozenLinear
    first_norm: partial[Tensor]
    widen: FrozenLinear
    narrow: FrozenLinear
    second_norm: partial[Tensor]


class Packed:
    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, Tensor], dtype: torch.dtype) -> None:
        """Build layers that multiply in `dtype`, from the config and float32 weights of `transformers`."""

        def dense(*names: str, activate: bool = False, dtype: torch.dtype = dtype) -> FrozenLinear:
            weight = torch.cat([weights[f"{name}.weight"].to(dtype) for name in names])
            bias = torch.cat([weights[f"{name}.bias"].to(dtype) for name in names])
            return FrozenLinear(weight, bias, activate)

        def norm(name: str) -> partial[Tensor]:
            weight, bias, eps = weights[f"{name}.weight"], weights[f"{name}.bias"], config["layer_norm_eps"]
            return partial(layer_norm, normalized_shape=weight.shape, weight=weight, bias=bias, eps=eps)

        def layer(name: str) -> Layer:
            return Layer(
                dense(*(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))),
                dense(f"{name}.attention.output.dense"),
                norm(f"{name}.attention.output.LayerNorm"),
                dense(f"{name}.intermediate.dense", activate=True),
                dense(f"{name}.output.dense"),
                norm(f"{name}.output.LayerNorm"),
            )

        names = NAMES[config["model_type"]]
        self.words, positions, types = (
            weights[f"{names.encoder}.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        first = config["pad_token_id"] + 1 if names is ROBERTA else 0
        self.positions = positions[first:] + types[0]
        self.first_norm = norm(f"{names.encoder}.embeddings.LayerNorm")
        self.layers = [
            layer(f"{names.encoder}.encoder.layer.{n}") for n in range(config["num_hidden_layers"])
        ]
        self.transform = dense(names.dense, activate=True, dtype=torch.float32)
        self.last_norm = norm(names.norm)
        # Tied weights are saved once. Rearranging these would copy most of XLM-R.
        self.output = FrozenLinear(
            weights.get(f"{names.output}.decoder.weight", self.words),
            weights.get(f"{names.output}.decoder.bias", weights[f"{names.output}.bias"]),
            rearrange=False,
        )
        self.heads = config["num_attention_heads"]
        self.window, self.vocabulary = len(self.positions), len(self.words)

    def logits(self, rows: Sequence[Row]) -> Tensor:
        """Return the logits at the rows' places, as (places, vocabulary)."""
        with predicting(self.words.device):
            states = torch.cat([self._encode(batch) for batch in batches(rows, self.words.device)])
            return self.output(self.last_norm(self.transform(states)))

    def _encode(self, rows: Sequence[Row]) -> Tensor:
        lengths = [len(row.tokens) for row in rows]
        starts = accumulate(lengths, initial=0)
        wanted = [start + place for row, start in zip(rows, starts, strict=False) for place in row.places]
        ids = torch.tensor([token for row in rows for token in row.tokens], device=self.words.device)
        states = self.first_norm(self.words[ids] + torch.cat([self.positions[:length] for length in lengths]))
        blocks = [(len(list(same)), length) for length, same in groupby(lengths)]
        for layer in self.layers:
            attended = self._attend(layer.project(states), blocks)
            if layer is self.layers[-1]:
                states, attended = states[wanted], attended[wanted]
            states = layer.first_norm(states.add_(layer.merge(attended)))
            states = layer.second_norm(states.add_(layer.narrow(layer.widen(states))))
        return states

    def _attend(self, projected: Tensor, blocks: list[tuple[int, int]]) -> Tensor:
        """(tokens, 3 * width) -> (tokens, width). A block is a number of rows and their length."""
        sizes, attended = [rows * length for rows, length in blocks], []
        for shape, block in zip(blocks, projected.split(sizes), strict=True):
            query, key, value = block.float().view(*shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            mixed = scaled_dot_product_attention(query, key, value).to(block.dtype)
            attended.append(mixed.transpose(1, 2).reshape(len(block), -1))
        return torch.cat(attended)
