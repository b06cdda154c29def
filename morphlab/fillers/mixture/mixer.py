"""A small network that weighs the evidence about a candidate word into a correction of its score."""

import torch
from torch import Tensor, nn

WIDTH = 64
LIMIT = 6.0
"""The limit of a feature, in standard deviations. Evidence further out counts as no stronger."""


class Mixer(nn.Module):
    """Turns a candidate's features into a correction of its score, which is zero before training."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("deviation", torch.ones(features))
        self.hidden = nn.Sequential(nn.Linear(features, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU())
        self.output = nn.Linear(WIDTH + features, 1)
        for parameter in self.output.parameters():
            nn.init.zeros_(parameter)

    def forward(self, evidence: Tensor) -> Tensor:
        """(..., features) -> (...)"""
        scaled = ((evidence - self.mean) / self.deviation).clamp(-LIMIT, LIMIT)
        return self.output(torch.cat([self.hidden(scaled), scaled], -1))[..., 0]
