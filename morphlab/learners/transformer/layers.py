"""Pre-LN Transformer layers with a key-value cache."""

from functools import partial
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

ROTARY_BASE = 200.0
"""The slowest dimension turns one radian in this many positions, which is more than a clause has."""
SINUSOID_BASE = 1e4
"""That of Vaswani et al. (2017)."""
projection = partial(nn.Linear, bias=False)


class Rotation(NamedTuple):
    """Rotary positions: a dimension turns together with its mirror image in the head."""

    cos: Tensor
    sin: Tensor

    @classmethod
    def at(cls, positions: Tensor, size: int, dtype: torch.dtype) -> "Rotation":
        """`positions` is (rows or 1, length)."""
        speeds = ROTARY_BASE ** -torch.linspace(0, 1, size // 2, device=positions.device)
        angles = positions[:, None, :, None] * torch.cat([speeds, -speeds.flip(0)])
        return cls(angles.cos().to(dtype), angles.sin().to(dtype))

    def turn(self, x: Tensor) -> Tensor:
        return torch.addcmul(x * self.cos, x.flip(-1), self.sin)


def sinusoids(positions: Tensor, width: int) -> Tensor:
    angles = positions[..., None] * SINUSOID_BASE ** -(
        torch.arange(0, width, 2, device=positions.device) / width
    )
    return torch.cat([angles.sin(), angles.cos()], -1)


def norm(x: Tensor) -> Tensor:
    """Layer normalisation. Its gain is left to the linear map that always follows."""
    return F.layer_norm(x, x.shape[-1:])


class Layer(nn.Module):
    """An encoder layer, or with `reads_source` a decoder layer."""

    def __init__(self, width: int, heads: int, feed_forward: int, dropout: float, reads_source: bool) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.own_in, self.own_out = projection(width, 3 * width), projection(width, width)
        self.feed_in, self.feed_out = projection(width, feed_forward), projection(feed_forward, width)
        if reads_source:
            self.source_query, self.source_out = projection(width, width), projection(width, width)
            self.source_in = projection(width, 2 * width)

    def read(self, encoded: Tensor) -> Tensor:
        """The source's keys and values: (2, rows, heads, positions, size)."""
        return self._split(self.source_in(encoded), 2)

    def forward(
        self,
        x: Tensor,
        bias: Tensor,
        rotation: Rotation | None,
        source: Tensor | None = None,
        source_bias: Tensor | None = None,
        cache: Tensor | None = None,
    ) -> Tensor:
        """`cache` is (2, rows, heads, steps, size); its last step is filled in from `x`, one step long.

        `x` may hold several neighbouring rows for each row of `source`: the hypotheses of a beam.
        """
        query, key, value = self._split(self.own_in(norm(x)), 3)
        if rotation:
            query, key = rotation.turn(query), rotation.turn(key)
        if cache is not None:
            cache[0, :, :, -1:], cache[1, :, :, -1:] = key, value
            key, value = cache
        x = x + self._drop(self.own_out(self._attend(query, key, value, bias)))
        if source is not None and source_bias is not None:
            grouped = norm(x).view(source.shape[1], -1, x.shape[-1])
            (query,), (key, value) = self._split(self.source_query(grouped), 1), source
            x = x + self._drop(self.source_out(self._attend(query, key, value, source_bias))).view_as(x)
        return x + self._drop(self.feed_out(self.feed_in(norm(x)).relu_()))

    def _split(self, x: Tensor, count: int) -> Tensor:
        return x.unflatten(-1, (count, self.heads, -1)).permute(2, 0, 3, 1, 4).contiguous()

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
        # Written out because on a CPU the fused kernel is slower at these lengths, by far in bfloat16.
        weights = torch.add(bias, query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
        return (self._drop(weights) @ value).transpose(1, 2).flatten(2)

    def _drop(self, x: Tensor) -> Tensor:
        return F.dropout(x, self.dropout) if self.training and self.dropout else x
