"""A linear layer that predicts faster on x86, by making the calls to oneDNN that `torch.compile` would.

`nn.Linear` rearranges bfloat16 weights at every call, and gives float32 to MKL, which is slow on AMD.
"""

import torch
from torch import Tensor
from torch.nn.functional import gelu, linear

ONEDNN = torch.backends.cpu.get_cpu_capability().startswith("AVX") and torch.backends.mkldnn.is_available()
USUAL_ROWS = 1024


class FrozenLinear:
    """A large layer that is never trained, with GELU if `activate`."""

    def __init__(self, weight: Tensor, bias: Tensor, activate: bool = False, rearrange: bool = True) -> None:
        self.weight, self.bias, self.activate = weight, bias, activate
        self.onednn = ONEDNN and weight.is_cpu and bool(torch.backends.mkldnn.enabled)
        if self.onednn and rearrange:
            self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS)

    def __call__(self, inputs: Tensor) -> Tensor:
        operands = inputs.to(self.weight.dtype), self.weight, self.bias
        if self.onednn:
            return torch.ops.mkldnn._linear_pointwise(
                *operands, "gelu" if self.activate else "none", [], "none"
            )
        return gelu(linear(*operands)) if self.activate else linear(*operands)
