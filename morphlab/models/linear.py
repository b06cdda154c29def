"""Linear layers that predict faster on x86, by making the calls to oneDNN that `torch.compile` would.

`nn.Linear` rearranges bfloat16 weights at every call, and gives float32 to MKL, which is slow on AMD.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear, pad

ONEDNN = torch.backends.cpu.get_cpu_capability().startswith("AVX") and torch.backends.mkldnn.is_available()
USUAL_ROWS, FEWEST_ROWS = 1024, 32
SHAPE_BITS = 3


class Frozen:
    """A large layer that is never trained, with GELU if `activate`."""

    def __init__(self, weight: Tensor, bias: Tensor, activate: bool = False, rearrange: bool = True) -> None:
        self.weight, self.bias, self.activate = weight, bias, activate
        self.onednn = _suits_onednn(weight)
        if self.onednn and rearrange:
            self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS)

    def __call__(self, inputs: Tensor) -> Tensor:
        operands = inputs.to(self.weight.dtype), self.weight, self.bias
        if self.onednn:
            return _onednn(*operands, "gelu" if self.activate else "none")
        return gelu(linear(*operands)) if self.activate else linear(*operands)


class Projection(nn.Linear):
    """A small layer with no bias. It trains as `nn.Linear` does."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        plain = torch.is_grad_enabled() or torch.is_autocast_enabled("cpu") or x.dtype != torch.float32
        if plain or x.numel() < FEWEST_ROWS * self.in_features or not _suits_onednn(x):
            return linear(x, self.weight)
        # oneDNN keeps a kernel for each shape. Rounding the rows up keeps them few, and so memory flat.
        flat = x.flatten(0, -2)
        spare = -len(flat) % (1 << (len(flat).bit_length() - SHAPE_BITS))
        padded = pad(flat, (0, 0, 0, spare)) if spare else flat
        return _onednn(padded, self.weight, None, "none")[: len(flat)].unflatten(0, x.shape[:-1])


def _suits_onednn(tensor: Tensor) -> bool:
    return ONEDNN and tensor.is_cpu and bool(torch.backends.mkldnn.enabled)


def _onednn(inputs: Tensor, weight: Tensor, bias: Tensor | None, activation: str) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, activation, [], "none")
