"""The encoder-decoder Transformer over characters and tags."""

from typing import NamedTuple, cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from morphlab.core.search import NEVER
from morphlab.learners.transformer.architecture import Architecture
from morphlab.learners.transformer.copying import HISTORY, PULL, Trail, matches, shift, stem_positions
from morphlab.learners.transformer.layers import Layer, Rotation, norm, projection, sinusoids
from morphlab.learners.transformer.vocabulary import PAD, START, UNKNOWN, Vocabulary

FARTHEST = 12
"""Distances from the end of the source beyond this look alike."""
CACHE_GROWTH = 4
"""The cache grows by this many steps at a time, since the search copies all of it at every step."""
EMBEDDING_SCALE = 0.5
"""An embedding starts at this length, so that the sum of a symbol and its context starts near 1."""
INPUT_SCALE = 4
"""Embeddings are scaled up to stand out beside what the layers first add to them."""
SUMMARY_WEIGHT = 0.4
"""The sum of about six tags, at this weight, is as long as one symbol's embedding."""
FOLLOWING = 1.5
"""What each matched symbol adds to the attention score of the source position after the match."""
FLOOR = 1e-30
"""Added to a probability, to keep its logarithm finite."""


class Memory(NamedTuple):
    """What the decoder needs of the encoded sources."""

    text: Tensor
    bias: Tensor
    summary: Tensor
    copy_keys: Tensor
    layers: list[Tensor]

    def select(self, rows: Tensor) -> "Memory":
        text, bias, summary, keys = (x.index_select(0, rows) for x in self[:-1])
        return Memory(text, bias, summary, keys, [x.index_select(1, rows) for x in self.layers])


class Cache(NamedTuple):
    """What the earlier steps of each hypothesis leave for the next, which `decode` updates in place."""

    attention: list[Tensor]
    """For each layer, (2, hypotheses, heads, steps or more, size)."""
    trail: Trail
    """Of (hypotheses, positions)."""
    logits: Tensor
    """(hypotheses, symbols + positions), of the last step."""

    def select(self, parents: Tensor) -> "Cache":
        attention = [x.index_select(1, parents) for x in self.attention]
        return Cache(attention, Trail(*(x[parents] for x in self.trail)), self.logits[parents])

    def with_room(self, steps: int) -> "Cache":
        if steps <= self.attention[0].shape[-2]:
            return self
        return self._replace(attention=[F.pad(x, (0, 0, 0, CACHE_GROWTH)) for x in self.attention])


class CharacterTransformer(nn.Module):
    symbol_parts: Tensor
    is_letter: Tensor

    def __init__(self, vocabulary: Vocabulary, architecture: Architecture) -> None:
        super().__init__()
        self.vocabulary, self.architecture = vocabulary, architecture
        width, self.size = architecture.width, len(vocabulary)
        shape = (width, architecture.heads, architecture.feed_forward, architecture.dropout)
        self.register_buffer("symbol_parts", torch.from_numpy(vocabulary.symbol_parts()), persistent=False)
        self.register_buffer("is_letter", torch.from_numpy(vocabulary.letters()), persistent=False)
        self.parts = _embedding(vocabulary.part_count, width)
        self.encoder = nn.ModuleList(Layer(*shape, reads_source=False) for _ in range(architecture.layers))
        self.decoder = nn.ModuleList(Layer(*shape, reads_source=True) for _ in range(architecture.layers))
        self.output_parts = _embedding(vocabulary.part_count, width)
        if architecture.local:
            self.source_context = _embedding(3 * self.size + FARTHEST + 1, width)
            self.target_context = _embedding(2 * self.size, width)
        if architecture.copy:
            self.copy_query, self.copy_key = projection(width, width), projection(width, width)
            self.copy_trust = nn.Linear(width, 2 * (len(PULL) if architecture.cursor else HISTORY + 1))

    def encode(self, text: Tensor, tags: Tensor) -> Memory:
        """Run the encoder on the `text` and `tags` of a `Batch`."""
        is_text, is_tag = text != PAD, tags[..., 0] != PAD
        symbols = self._known(text)
        x = _sum(self.parts, torch.cat([symbols[..., None], tags], -1))
        summary = (x * is_tag[..., None]).sum(1, keepdim=True)
        positions = torch.arange(text.shape[1], device=text.device)[None]
        if self.architecture.local:
            to_end = (is_text.sum(1, keepdim=True) - positions).clamp(0, FARTHEST)
            around = [shift(symbols, 1), shift(symbols, 2), shift(symbols, -1), to_end]
            x = x + _sum(self.source_context, self._stack(around) * is_text[..., None])
            positions = positions * is_text
        x, rotation = self._place(x, positions)
        bias = torch.where(is_text | is_tag, 0.0, NEVER).to(x.dtype)[:, None, None]
        for layer in self.encoder:
            x = layer(x, bias, rotation)
        x = norm(x)
        keys = self.copy_key(x) if self.architecture.copy else x
        return Memory(text, bias, summary, keys, [cast(Layer, layer).read(x) for layer in self.decoder])

    def decode(
        self, memory: Memory, written: Tensor, cache: Cache | None = None, stem: Tensor | None = None
    ) -> Tensor:
        """Logits for what follows each prefix of `written`, which is (rows * beam, steps) from START on.

        With a `cache` (see `new_cache`) only the last step is computed. Without one, `stem` says where each
        written symbol came from, as `stem_positions` does.
        The result is (rows, beam * steps computed, symbols + positions); `choices` names its last axis.
        """
        rows, steps = len(memory.text), written.shape[1]
        first = 0 if cache is None else steps - 1
        shown = written if cache is None else written[:, max(0, steps - HISTORY) :]
        recent, symbols = (
            torch.stack([shift(ids, back)[:, first - steps :] for back in range(HISTORY)], -1)
            for ids in (shown, self._known(shown))
        )
        x = _sum(self.parts, self.symbol_parts[symbols[..., 0]])
        if self.architecture.local:
            x = x + _sum(self.target_context, self._stack([symbols[..., 1], symbols[..., 2]]))
            x = (x.view(rows, -1, x.shape[-1]) + SUMMARY_WEIGHT * memory.summary).view_as(x)
        x, rotation = self._place(x, torch.arange(first, steps, device=written.device)[None])
        causal = x.new_full((steps - first, steps), NEVER).triu(first + 1)

        source_bias = memory.bias
        if self.architecture.copy:
            recent = recent.reshape(rows, -1, HISTORY)
            if self.architecture.cursor:
                kinds, passed, pull = self._by_cursor(memory.text, recent[..., :1], cache, stem)
            else:
                kinds, passed, pull = _by_matches(memory.text, recent, cache)
            fresh = pull * ~passed
            # Every second head is drawn to the match. The others stay free to read the tags.
            follows = torch.arange(self.architecture.heads, device=x.device) % 2 == 0
            source_bias = source_bias + fresh[:, None] * (FOLLOWING * follows[:, None, None]).to(x.dtype)
        for i, layer in enumerate(self.decoder):
            past = None if cache is None else cache.attention[i][..., :steps, :]
            x = layer(x, causal, rotation, memory.layers[i], source_bias, past)
        x = norm(x).view(rows, -1, x.shape[-1])

        logits = F.linear(x, _sum(self.output_parts, self.symbol_parts)).float()
        if not self.architecture.copy:
            return logits
        pointed = (self.copy_query(x) @ memory.copy_keys.mT).float() * x.shape[-1] ** -0.5
        trust = self.copy_trust(x).float()
        pointed = pointed + trust.gather(-1, kinds + trust.shape[-1] // 2 * passed) + fresh
        logits = torch.cat([logits, pointed.masked_fill(memory.text[:, None] <= START, NEVER)], -1)
        if cache is not None:
            cache.logits.copy_(logits.flatten(0, 1))
        return logits

    def choices(self, text: Tensor) -> Tensor:
        """(rows, 1, symbols + positions): the symbol that each logit would write."""
        own = torch.arange(self.size, device=text.device).expand(len(text), -1)
        return (torch.cat([own, text], 1) if self.architecture.copy else own)[:, None]

    def new_cache(self, text: Tensor) -> Cache:
        a = self.architecture
        attention = [self.parts.new_zeros(2, len(text), a.heads, 1, a.width // a.heads) for _ in self.decoder]
        return Cache(attention, Trail.start(text), self.parts.new_zeros(len(text), self.size + text.shape[1]))

    def forward(self, text: Tensor, tags: Tensor, target: Tensor, smoothing: float = 0.0) -> Tensor:
        """(rows, steps): the cross-entropy of each target symbol, and zero at padding."""
        return self.judged(text, tags, target, smoothing)[1]

    def judged(
        self, text: Tensor, tags: Tensor, target: Tensor, smoothing: float = 0.0
    ) -> tuple[Tensor, Tensor]:
        """Return the probabilities of each step's `choices`, and the losses of `forward`."""
        written = F.pad(target[:, :-1], (1, 0), value=START)
        stem = stem_positions(text, target) if self.architecture.copy else None
        scores = self.decode(self.encode(text, tags), written, stem=stem).softmax(-1)
        if not self.architecture.copy:
            target = target.masked_fill(target >= self.size, UNKNOWN)
        credited = self.choices(text) == target[..., None]
        if stem is not None and self.training:
            # A stem earns credit only by being copied. Otherwise the model recites stems that it knows.
            stem = F.pad(stem, (self.size, 0))
            credited = torch.where(stem.any(-1, keepdim=True), stem, credited)
        right = (scores * credited).sum(-1)
        spread = (scores[..., : self.size] + FLOOR).log().mean(-1)
        loss = -(1 - smoothing) * (right + FLOOR).log() - smoothing * spread
        return scores, loss * (target != PAD)

    def _by_cursor(
        self, text: Tensor, last: Tensor, cache: Cache | None, stem: Tensor | None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return each position's kind, whether it has been copied, and its pull, as (rows, steps, positions).

        With a cache, axis 1 is the beam and not the steps.
        """
        same = (last == text[:, None]) & (text != PAD)[:, None]
        if cache is None:
            pointed = torch.zeros_like(same) if stem is None else F.pad(stem, (0, 0, 1, -1))
            trails = [Trail.start(text)]
            for step in zip(same.unbind(1), pointed.unbind(1), strict=True):
                trails.append(trails[-1].follow(*step))
            trail = Trail(*(torch.stack(field, 1) for field in zip(*trails[1:], strict=True)))
        else:
            logits = cache.logits.view(*same.shape[:2], -1).masked_fill(self.choices(text) != last, NEVER)
            pointed = logits.argmax(-1, keepdim=True) - self.size == torch.arange(
                text.shape[1], device=text.device
            )
            trail = Trail(*(x.view_as(same) for x in cache.trail)).follow(same, pointed & same)
            for kept, new in zip(cache.trail, trail, strict=True):
                kept.copy_(new.flatten(0, 1))
        kinds = trail.kinds()
        return kinds, trail.copied, kinds.new_tensor(PULL)[kinds]

    def _known(self, ids: Tensor) -> Tensor:
        """Replace novel characters with UNKNOWN, and in training a few letters at random too."""
        ids = ids.masked_fill(ids >= self.size, UNKNOWN)
        if not self.training:
            return ids
        hidden = torch.rand(ids.shape, device=ids.device) < self.architecture.letter_dropout
        return ids.masked_fill(hidden & self.is_letter[ids], UNKNOWN)

    def _stack(self, ids: list[Tensor]) -> Tensor:
        """Give each kind of context its own stretch of an embedding table."""
        return torch.stack([x + i * self.size for i, x in enumerate(ids)], -1)

    def _place(self, x: Tensor, positions: Tensor) -> tuple[Tensor, Rotation | None]:
        a, device = self.architecture, x.device.type
        # Under autocast the residual stream is low-precision too, which saves a conversion at every layer.
        dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else x.dtype
        x = x * INPUT_SCALE if a.local else x * a.width**0.5 + sinusoids(positions, a.width)
        rotation = Rotation.at(positions, a.width // a.heads, dtype) if a.local else None
        return F.dropout(x.to(dtype), a.dropout, self.training), rotation


def _embedding(count: int, width: int) -> nn.Parameter:
    table = torch.empty(count, width)
    return nn.Parameter(table if table.is_meta else table.normal_() * EMBEDDING_SCALE * width**-0.5)


def _sum(table: Tensor, ids: Tensor) -> Tensor:
    """Sum the embeddings along the last axis of `ids`, leaving out padding."""
    if table.device.type == "xla":  # which has no embedding_bag, and would go through the host for it
        return (F.embedding(ids, table) * (ids != PAD)[..., None]).sum(-2)
    summed = F.embedding_bag(ids.flatten(0, -2), table, mode="sum", padding_idx=PAD)
    return summed.unflatten(0, ids.shape[:-1])


def _by_matches(text: Tensor, recent: Tensor, cache: Cache | None) -> tuple[Tensor, Tensor, Tensor]:
    """Guide as `_by_cursor` does, for the networks of format 1: by the length of each match."""
    matched = matches(text, recent)
    reached = matched >= 2
    if cache is None:
        return matched, reached.cumsum(1) > reached, matched
    earlier = cache.trail.copied.view_as(reached).clone()
    cache.trail.copied.logical_or_(reached.flatten(0, 1))
    return matched, earlier, matched
