"""Batched beam search over any model that writes a symbol at a time. A beam of one is greedy decoding."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor

NEVER = -1e9
IDLE_SHARE = 0.125
"""Finished rows leave the batch once they are this share of it, because leaving copies the model's cache."""


class Hypothesis(NamedTuple):
    ids: list[int]
    log_probability: float


class Decoder(Protocol):
    """A model's state for a batch of rows. A row's hypotheses are neighbours, and at first it has one."""

    end: int
    longest: int
    """A hypothesis ends with the symbol `end`, or when it has this many."""

    def step(self, written: Tensor, count: int) -> tuple[Tensor, Tensor]:
        """The log probabilities and ids of up to `count` best symbols after each of (hypotheses, steps)."""
        ...

    def follow(self, parents: Tensor, rows: Tensor | None) -> None:
        """Go on from these hypotheses, which belong to these rows if some have left."""
        ...


def top(values: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Up to `count` highest of each row, with their places. For one, `max` is much faster than `topk`."""
    return values.max(1, keepdim=True) if count == 1 else values.topk(min(count, values.shape[1]))


def search(decoder: Decoder, count: int, beam: int, device: torch.device) -> list[list[Hypothesis]]:
    """The best outputs for each of `count` rows, best first."""
    alive = torch.arange(count, device=device)
    written = alive.new_zeros(count, 0)
    scores = torch.zeros(count, 1, device=device)
    ended = torch.zeros(count, 1, dtype=torch.bool, device=device)
    results: list[list[Hypothesis]] = [[] for _ in range(count)]
    idle_share = 1 if device.type == "xla" else IDLE_SHARE  # XLA would compile each smaller batch anew

    while True:
        rows, width = scores.shape
        gains, ids = decoder.step(written, beam)
        stay = torch.where(torch.arange(ids.shape[1], device=device) == 0, 0.0, NEVER)
        gains = torch.where(ended.view(-1, 1), stay, gains.clamp(min=NEVER))
        ids = ids.masked_fill(ended.view(-1, 1), decoder.end)

        scores, best = top((scores.view(-1, 1) + gains).view(rows, -1), beam)
        parents = best // ids.shape[1] + width * torch.arange(rows, device=device)[:, None]
        written = torch.cat([written[parents], ids.view(rows, -1).gather(1, best)[..., None]], -1)
        ended = (written[..., -1] == decoder.end) | (scores <= NEVER) | (written.shape[-1] >= decoder.longest)

        done = ended.all(1)
        left = rows - int(done.sum())
        if left <= (1 - idle_share) * rows:
            order = done.argsort(stable=True)
            keep, leave = order[:left], order[left:]
            for row, *found in zip(*(x[leave].tolist() for x in (alive, written, scores)), strict=True):
                results[row] = [h for h in map(Hypothesis, *found) if h.log_probability > NEVER]
            if not left:
                return results
            alive, written, scores, ended = alive[keep], written[keep], scores[keep], ended[keep]
            decoder.follow(parents[keep].flatten(), keep)
        elif beam > 1:
            decoder.follow(parents.flatten(), None)
        written = written.flatten(0, 1)
