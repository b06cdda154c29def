"""Batched beam search with a key-value cache. A beam of one is greedy decoding."""

from typing import NamedTuple

import torch
from torch import Tensor

from morphlab.data.morphology.vocabulary import END, PAD, START, UNKNOWN
from morphlab.models.characters.network import NEVER, CharacterTransformer


class Hypothesis(NamedTuple):
    ids: list[int]
    log_probability: float


@torch.no_grad()
def search(
    network: CharacterTransformer, text: Tensor, tags: Tensor, limits: Tensor, beam: int, analysing: bool
) -> list[list[Hypothesis]]:
    """The best outputs for each row, best first. Row i writes at most `limits[i]` symbols before END."""
    device, rows = text.device, len(text)
    memory = network.encode(text, tags)
    size = max(network.size, int(text.max()) + 1)
    alive = torch.arange(rows, device=device)
    written = torch.full((rows, 1), START, device=device)
    scores = torch.zeros(rows, 1, device=device)
    cache = network.new_cache(text)
    results: list[list[Hypothesis]] = [[] for _ in range(rows)]

    while len(alive):
        rows, width = scores.shape
        chances = network.decode(memory, written, cache).softmax(-1)
        choices = network.choices(memory.text).expand_as(chances)
        step = chances.new_zeros(rows, width, size).scatter_add_(-1, choices, chances)
        room = limits[alive].repeat_interleave(width) - written.shape[1] + 1
        allowed = _allowed(written, room, size, network, analysing).view_as(step)
        step = (step + 1e-30 * (torch.arange(size, device=device) < network.size)) * allowed
        step = (step / step.sum(-1, keepdim=True)).log().nan_to_num(nan=NEVER, neginf=NEVER)

        scores, best = (scores[..., None] + step).flatten(1).topk(min(beam, width * size))
        parents = best // size + width * torch.arange(rows, device=device)[:, None]
        written = torch.cat([written[parents], (best % size)[..., None]], -1)

        done = ((written[..., -1] == END) | (written[..., -1] == PAD) | (scores <= NEVER)).all(1)
        if done.all() if device.type == "xla" else done.any():  # XLA would compile each smaller batch anew
            for row, ids, values in zip(*(x[done].tolist() for x in (alive, written, scores)), strict=True):
                results[row] = [
                    Hypothesis(*pair) for pair in zip(ids, values, strict=True) if pair[1] > NEVER
                ]
            keep = (~done).nonzero()[:, 0]
            alive, written, scores, parents = alive[keep], written[keep], scores[keep], parents[keep]
            memory = memory.select(keep)
        written, cache = written.flatten(0, 1), cache.extend(parents.flatten())
    return results


def _allowed(
    written: Tensor, room: Tensor, size: int, network: CharacterTransformer, analysing: bool
) -> Tensor:
    """(hypotheses, size): what may come next. Text is never blank. An analysis ends in distinct tags."""
    ids = torch.arange(size, device=written.device)
    is_tag = (ids >= network.vocabulary.first_tag) & (ids < network.size)
    last, room = written[:, -1:], room[:, None]
    is_text = (ids > UNKNOWN) & ~is_tag & ((ids != network.vocabulary.space) | (last != START))
    if analysing:
        unused = torch.ones(len(written), size, dtype=torch.bool, device=written.device).scatter_(
            1, written, False
        )
        allowed = is_text & ~is_tag[last] & (room > 1) | is_tag & unused & (last != START) & (room > 0)
        allowed |= (ids == END) & is_tag[last]
    else:
        allowed = is_text & (room > 0) | (ids == END) & (last != START)
    return torch.where((last == END) | (last == PAD), ids == PAD, allowed)
