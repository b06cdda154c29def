"""Muon for a network's matrices and AdamW for the rest, as one optimiser.

`torch.optim.Muon` orthogonalises one matrix at a time, always in bfloat16, which can take longer than the
rest of a small model's step. Here all matrices of one shape go through one batched product.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
QUINTIC = (3.4445, -4.7750, 2.0315)
"""A Newton-Schulz step maps each singular value s to a*s + b*s^3 + c*s^5, which draws it towards 1."""
STEPS = 4


class Muon(torch.optim.AdamW):
    """With no `matrices` this is plain AdamW."""

    def __init__(
        self,
        matrices: Iterable[Tensor],
        others: Iterable[Tensor],
        matrix_lr: float,
        dtype: torch.dtype,
        **adamw: Any,
    ) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        groups: list[dict[str, Any]] = [{"params": group, "lr": matrix_lr} for group in by_shape.values()]
        super().__init__([{"params": list(others)}, *groups], **adamw)
        self.dtype = dtype
        # Fused AdamW offers to unscale float16 gradients and skip overflows itself, which `step` does not do.
        self._step_supports_amp_scaling = False

    def step(self, closure: Callable[[], float] | None = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for group in self.param_groups[1:]:
                self._step_matrices(group["params"], group["lr"], group["weight_decay"])
        super().step()
        return loss

    def _step_matrices(self, matrices: list[Tensor], lr: float, weight_decay: float) -> None:
        gradient = torch.stack([matrix.grad for matrix in matrices if matrix.grad is not None])
        for matrix in matrices:
            matrix.grad = None  # so that AdamW passes over it
        state = self.state[matrices[0]]
        if not state:
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(gradient))
        direction = gradient.lerp_(state["momentum"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
        rows, columns = matrices[0].shape
        update = _orthogonal(direction, self.dtype) * (-lr * max(1, rows / columns) ** 0.5)
        torch._foreach_mul_(matrices, 1 - lr * weight_decay)
        torch._foreach_add_(matrices, update.unbind())


def _orthogonal(matrices: Tensor, dtype: torch.dtype) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT.contiguous(), dtype).mT
    x = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)).to(dtype)
    a, b, c = QUINTIC
    for _ in range(STEPS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.float()
