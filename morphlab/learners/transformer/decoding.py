"""The character Transformer in a beam search: its cache, and which symbols may come next."""

import torch
import torch.nn.functional as F
from torch import Tensor

from morphlab.core.search import top
from morphlab.learners.transformer.network import FLOOR, CharacterTransformer
from morphlab.learners.transformer.vocabulary import END, START, UNKNOWN


class CharacterDecoder:
    end = END

    def __init__(
        self, network: CharacterTransformer, text: Tensor, tags: Tensor, limits: Tensor, analysing: bool
    ) -> None:
        """Row i writes at most `limits[i]` symbols before END."""
        self.network, self.limits, self.analysing = network, limits, analysing
        self.memory, self.cache = network.encode(text, tags), network.new_cache(text)
        self.longest = int(limits.max()) + 1
        self.ids = torch.arange(max(network.size, int(text.max()) + 1), device=text.device)
        self.floor = FLOOR * (self.ids < network.size)
        self.is_tag = (self.ids >= network.vocabulary.first_tag) & (self.ids < network.size)
        self.is_text = (self.ids > UNKNOWN) & ~self.is_tag

    def step(self, written: Tensor, count: int) -> tuple[Tensor, Tensor]:
        written = F.pad(written, (1, 0), value=START)
        self.cache = self.cache.with_room(written.shape[1])
        logits = self.network.decode(self.memory, written, self.cache)
        choices = self.network.choices(self.memory.text).expand_as(logits)
        chances = self.floor.repeat(*logits.shape[:2], 1).scatter_add_(-1, choices, logits.softmax(-1))
        chances = chances.flatten(0, 1) * self._allowed(written)
        best, ids = top(chances, count)
        return (best / chances.sum(1, keepdim=True)).nan_to_num().log(), ids

    def follow(self, parents: Tensor, rows: Tensor | None) -> None:
        self.cache = self.cache.select(parents)
        if rows is not None:
            self.memory, self.limits = self.memory.select(rows), self.limits[rows]

    def _allowed(self, written: Tensor) -> Tensor:
        """(hypotheses, symbols). Text is never blank, and an analysis ends in distinct tags."""
        begun, is_end = written.shape[1] > 1, self.ids == END
        room = self.limits.repeat_interleave(len(written) // len(self.limits))[:, None] - written.shape[1] + 1
        is_text = self.is_text if begun else self.is_text & (self.ids != self.network.vocabulary.space)
        if not self.analysing:
            return is_text & (room > 0) | is_end & begun
        in_tags = self.is_tag[written[:, -1:]]
        new_tag = (self.is_tag & begun).repeat(len(written), 1).scatter_(1, written, False)
        return is_text & (~in_tags & (room > 1)) | new_tag & (room > 0) | is_end & in_tags
