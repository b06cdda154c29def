"""A new RoBERTa.

The network is `transformers`' own, so that it loads anywhere. Only its starting weights are ours.
"""

import math
from typing import Annotated, Self

import torch
from pydantic import ConfigDict, Field, PositiveInt, model_validator
from pydantic.dataclasses import dataclass
from torch import Tensor
from transformers import PreTrainedTokenizerBase, RobertaConfig, RobertaForMaskedLM

NEIGHBOURS = (-1, 1, -2, 2)
POSITION_SCALE, SHARPNESS = 0.15, 0.8


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Architecture:
    layers: PositiveInt
    width: PositiveInt
    heads: PositiveInt
    feed_forward: PositiveInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    head_start: bool

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % (2 * self.heads):
            raise ValueError("width must be an even multiple of heads")
        return self


def new_roberta(
    shape: Architecture, tokenizer: PreTrainedTokenizerBase, length: int, frequencies: Tensor
) -> RobertaForMaskedLM:
    config = RobertaConfig(
        vocab_size=len(tokenizer),
        num_hidden_layers=shape.layers,
        hidden_size=shape.width,
        num_attention_heads=shape.heads,
        intermediate_size=shape.feed_forward,
        hidden_dropout_prob=shape.dropout,
        attention_probs_dropout_prob=shape.dropout,
        max_position_embeddings=length + tokenizer.pad_token_id + 1,  # RoBERTa counts on from the padding id
        type_vocab_size=1,
        layer_norm_eps=1e-5,
        pad_token_id=tokenizer.pad_token_id,
        bos_token_id=tokenizer.bos_token_id,
        eos_token_id=tokenizer.eos_token_id,
    )
    network = RobertaForMaskedLM(config)
    if shape.head_start:
        with torch.no_grad():
            network.lm_head.bias.copy_((frequencies + 1).log() - (frequencies + 1).log().mean())
            _attend_to_neighbours(network, shape.width // shape.heads)
    return network


def _attend_to_neighbours(network: RobertaForMaskedLM, size: int) -> None:
    """Start the attention on adjacent positions, which a random network takes long to find.

    The first `size` dimensions hold the position as waves. Each head's keys read them, and its queries read
    them turned by the head's offset, so the two agree best at that neighbour. The waves are not trained,
    or the growing word embeddings would drown them.
    """
    embeddings = network.roberta.embeddings
    speeds = math.pi * 0.75 * torch.logspace(0, -1.5, size // 2)
    angles = torch.arange(len(embeddings.position_embeddings.weight))[:, None] * speeds
    embeddings.position_embeddings.weight.zero_()[:, :size] = POSITION_SCALE * torch.cat(
        [angles.cos(), angles.sin()], 1
    )
    embeddings.position_embeddings.requires_grad_(False)
    embeddings.word_embeddings.weight[:, :size] = 0
    embeddings.token_type_embeddings.weight.zero_()
    for layer in network.roberta.encoder.layer:
        attention = layer.attention.self
        for head, rows in enumerate(torch.arange(network.config.hidden_size).split(size)):
            turn = NEIGHBOURS[head % len(NEIGHBOURS)] * speeds
            cos, sin = turn.cos().diag(), turn.sin().diag()
            rotation = torch.cat([torch.cat([cos, -sin], 1), torch.cat([sin, cos], 1)])
            attention.query.weight[rows, :size] += SHARPNESS * rotation
            attention.key.weight[rows, :size] += SHARPNESS * torch.eye(size)
