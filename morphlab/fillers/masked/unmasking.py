"""Masked language models as fillers: with the paper's one mask, or with whole words of several tokens.

A word of k tokens takes k masks, which are filled from left to right, each seeing those before it. Its score
is the log of the product of those probabilities and of the chance that a word has k tokens. That chance is
a Poisson law fitted to the frame's own words, so it suits any language and tokenizer.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import batched
from typing import NamedTuple

import torch

from morphlab.core.errors import UserError
from morphlab.core.progress import tracked
from morphlab.data.frames.frame import WORD, Frame, match_key
from morphlab.data.frames.scripts import UNSPACED
from morphlab.data.frames.slot import Slot
from morphlab.fillers.filler import Fill, distinct
from morphlab.fillers.masked.blanks import Between, Blank, Steered, Vocabulary
from morphlab.fillers.masked.cloze import Cloze, Query
from morphlab.fillers.masked.tokenizer import FrameTokenizer, Tokens

BRANCHES = 100
FRAMES_IN_FLIGHT = 256
OPEN_MASK_COST = 1.0
"""What the search expects each unfilled mask to take off a score. It turns the passes to shorter words.

In a script without spaces it is nothing, since a character all but settles the next one of its word.
"""


class OneMask:
    """Proposes any one token, punctuation and parts of words included, as in the fill-mask pipeline."""

    def __init__(self, cloze: Cloze) -> None:
        self.cloze = cloze

    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        queries = [Query(self.cloze.tokenizer.context(frame), length=1) for frame in frames]
        proposed: list[list[Fill]] = [[] for _ in frames]
        best = _best_tokens(self.cloze, queries, BRANCHES + 4 * count)
        for index, tokens in tracked(best, "Filling", len(frames)):
            proposed[index] = distinct(
                (Fill(self.cloze.tokenizer.word((token,)), p) for token, p in tokens), count
            )
        return proposed


class WholeWords:
    def __init__(self, cloze: Cloze, passes: float = 5, longest: int = 8) -> None:
        """Allow `passes` forward passes for each word asked for, and `longest` tokens in a word."""
        self.cloze, self.passes, self.longest = cloze, passes, min(longest, cloze.window)

    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        blanks = (Blank(self.cloze.tokenizer, Slot(frame)) for frame in frames)
        return list(tracked(self._search(blanks, count), "Filling", len(frames)))

    def complete(self, slots: Sequence[Slot], count: int) -> list[list[Fill]]:
        """Join the words of two searches, each scored as a whole word in the slot's frame."""
        tokenizer, completed = self.cloze.tokenizer, []
        steered = self._search((Steered(tokenizer, slot, self._vocabulary) for slot in slots), count)
        between = self._search((Between(tokenizer, slot) for slot in slots), count)
        for slot, fills, others in zip(tracked(slots, "Filling", len(slots)), steered, between, strict=True):
            words = [
                word for word, _ in others if len(tokenizer.spell(slot.frame, word)) <= self.cloze.window
            ]
            fills += [
                fill for fill in map(Fill, words, self.score(slot.frame, words)) if fill.score > -math.inf
            ]
            completed.append(distinct(sorted(fills, key=lambda fill: -fill.score), count))
        return completed

    def score(self, frame: Frame, words: Sequence[str]) -> list[float]:
        """Return each word's log probability, or minus infinity if the tokenizer lacks one of its letters."""
        context, extra = self.cloze.tokenizer.context(frame), _extra_tokens(self.cloze.tokenizer, frame)
        spellings = [self.cloze.tokenizer.spell(frame, word) for word in words]
        scores = [_prior(len(tokens) or 1, extra) for tokens in spellings]
        askers: dict[tuple[int, Tokens], list[int]] = {}
        for number, tokens in enumerate(spellings):
            if len(tokens) > self.cloze.window:
                raise UserError(
                    f"'{words[number][:40]}...' is longer than the model's window. Give single words."
                )
            if not tokens or self.cloze.tokenizer.special.intersection(tokens):
                scores[number] = -math.inf
                continue
            for done in range(len(tokens)):
                askers.setdefault((len(tokens), tokens[:done]), []).append(number)
        queries = [Query(context, *key) for key in askers]
        for batch, log_probabilities in self.cloze.predict(queries):
            for index, row in zip(batch, log_probabilities.cpu(), strict=True):
                _, length, prefix = queries[index]
                for number in askers[length, prefix]:
                    scores[number] += row[spellings[number][len(prefix)]].item()
        return scores

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.cloze.tokenizer, self.cloze.network.vocabulary)

    def _search(self, blanks: Iterable[Blank], count: int) -> Iterator[list[Fill]]:
        """Search for the words of many blanks together, so that their forward passes share batches."""
        for chunk in batched(blanks, max(1, FRAMES_IN_FLIGHT * 10 // max(10, count))):
            budget = math.ceil(self.passes * count)
            searches = [_Search(blank, count, self.longest) for blank in chunk]
            while budget:
                step = math.ceil(min(budget, self.passes * count / 16))
                budget -= step
                self._advance([(search, d) for search in searches for d in search.next_drafts(step)], count)
            yield from (search.result() for search in searches)

    def _advance(self, steps: list[tuple["_Search", "_Draft"]], count: int) -> None:
        queries = [Query(search.blank.context, draft.length, draft.tokens) for search, draft in steps]
        allowed = [search.blank.allowed(draft.tokens, draft.length) for search, draft in steps]
        for index, tokens in _best_tokens(self.cloze, queries, BRANCHES + 2 * count, allowed):
            search, draft = steps[index]
            search.extend(draft, tokens)


class _Draft(NamedTuple):
    cost: float
    score: float
    length: int
    tokens: Tokens


class _Search:
    """Best-first search over the beginnings of words of every length, for one frame."""

    def __init__(self, blank: Blank, count: int, longest: int) -> None:
        self.blank, self.count = blank, count
        self.drafts: list[_Draft] = []
        self.words: dict[str, Fill] = {}
        self.floor = -math.inf
        """The score to beat, once there are `count` words."""
        extra = _extra_tokens(blank.tokenizer, blank.slot.frame)
        for length in range(1, longest + 1):
            self._push(_prior(length, extra), length, ())

    def next_drafts(self, most: int) -> list[_Draft]:
        chosen: list[_Draft] = []
        while self.drafts and len(chosen) < most and -self.drafts[0].cost > self.floor:
            draft = heapq.heappop(self.drafts)
            if self.blank.can_begin(draft.tokens):
                chosen.append(draft)
        return chosen

    def extend(self, draft: _Draft, continuations: Iterable[tuple[int, float]]) -> None:
        for token, log_probability in continuations:
            score, tokens = draft.score + log_probability, (*draft.tokens, token)
            if score <= self.floor:
                break
            if len(tokens) < draft.length:
                self._push(score, draft.length, tokens)
            else:
                self._offer(score, tokens)

    def result(self) -> list[Fill]:
        return sorted(self.words.values(), key=lambda fill: -fill.score)

    def _push(self, score: float, length: int, tokens: Tokens) -> None:
        cost = (0 if self.blank.unspaced else OPEN_MASK_COST) * (length - len(tokens)) - score
        heapq.heappush(self.drafts, _Draft(cost, score, length, tokens))

    def _offer(self, score: float, tokens: Tokens) -> None:
        """Keep a word that is among the best, if these are its usual tokens, so that it has one score."""
        if not (word := self.blank.word(tokens)):
            return
        key = match_key(word)
        beaten = key in self.words and self.words[key].score >= score
        if beaten or not self.blank.is_spelt(word, tokens):
            return
        self.words[key] = Fill(word, score)
        if len(self.words) > self.count:
            del self.words[min(self.words, key=lambda known: self.words[known].score)]
        if len(self.words) == self.count:
            self.floor = min(fill.score for fill in self.words.values())


def _extra_tokens(tokenizer: FrameTokenizer, frame: Frame) -> float:
    """The mean number of tokens after a word's first, in the frame's words and a notional one of two.

    A run of letters in a script without spaces is left out, since it may be many words.
    """
    words = [word for word in WORD.findall(frame.sentence(" ")) if not UNSPACED.search(word)]
    return (max(0, len(tokenizer.spell(frame, " ".join(words))) - len(words)) + 1) / (len(words) + 1)


def _prior(length: int, extra: float) -> float:
    return (length - 1) * math.log(extra) - extra - math.lgamma(length)


def _best_tokens(
    cloze: Cloze, queries: list[Query], most: int, allowed: Sequence[torch.Tensor | None] = ()
) -> Iterator[tuple[int, list[tuple[int, float]]]]:
    """Each query's index, and its likeliest tokens, of those `allowed`, with their log probabilities."""
    special = cloze.tokenizer.special
    for batch, log_probabilities in cloze.predict(queries):
        for row, index in enumerate(batch if allowed else ()):
            if (tokens_allowed := allowed[index]) is not None:
                log_probabilities[row, ~tokens_allowed] = -math.inf
        best = torch.topk(log_probabilities, min(most, log_probabilities.shape[1]))
        for index, tokens, values in zip(batch, best.indices.tolist(), best.values.tolist(), strict=True):
            yield index, [pair for pair in zip(tokens, values, strict=True) if pair[0] not in special]
