"""Masked language models as fillers: with the paper's one mask, or with whole words of several tokens.

A word of k tokens takes k masks, which are filled from left to right, each seeing those before it. Its score
is the log of the product of those probabilities and of the chance that a word has k tokens. That chance is
a Poisson law fitted to the frame's own words, so it suits any language and tokenizer.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

import regex
import torch

from morphlab.core.errors import UserError
from morphlab.core.progress import tracked
from morphlab.data.frames.frame import WORD, Frame, match_key
from morphlab.fillers.filler import Fill, distinct
from morphlab.fillers.masked.cloze import Cloze, Query
from morphlab.fillers.masked.tokenizer import FrameTokenizer, Tokens

# U+FFFD stands for the first bytes of a letter that the next token completes.
BEGINNING = regex.compile(r"(?:[\p{L}\ufffd][-'’\u200c\u200d\p{L}\p{M}\ufffd]*)?")
BRANCHES = 100
FRAMES_IN_FLIGHT = 256
OPEN_MASK_COST = 1.0
"""What the search expects each unfilled mask to take off a score. It turns the passes to shorter words."""


class OneMask:
    """Any one token, punctuation and parts of words included, as in the fill-mask pipeline."""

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
        """At most `passes` forward passes for each word asked for, and `longest` tokens in a word."""
        self.cloze, self.passes, self.longest = cloze, passes, min(longest, cloze.window)

    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        chunks = batched(frames, max(1, FRAMES_IN_FLIGHT * 10 // max(10, count)))
        return list(
            tracked(
                (fills for chunk in chunks for fills in self._search(chunk, count)), "Filling", len(frames)
            )
        )

    def score(self, frame: Frame, words: Sequence[str]) -> list[float]:
        """A word with a letter that the tokenizer lacks scores minus infinity."""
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

    def _search(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        """Search for the frames' words together, so that their forward passes share batches."""
        budget = math.ceil(self.passes * count)
        searches = [_Search(self.cloze.tokenizer, frame, count, self.longest) for frame in frames]
        while budget:
            step = math.ceil(min(budget, self.passes * count / 16))
            budget -= step
            steps = [(search, draft) for search in searches for draft in search.next_drafts(step)]
            queries = [Query(search.context, draft.length, draft.tokens) for search, draft in steps]
            for index, tokens in _best_tokens(self.cloze, queries, BRANCHES + 2 * count):
                search, draft = steps[index]
                search.extend(draft, tokens)
        return [search.result() for search in searches]


class _Draft(NamedTuple):
    cost: float
    score: float
    length: int
    tokens: Tokens


class _Search:
    """Best-first search over the beginnings of words of every length, for one frame."""

    def __init__(self, tokenizer: FrameTokenizer, frame: Frame, count: int, longest: int) -> None:
        self.tokenizer, self.frame, self.count, self.context = (
            tokenizer,
            frame,
            count,
            tokenizer.context(frame),
        )
        self.drafts: list[_Draft] = []
        self.words: dict[str, Fill] = {}
        self.floor = -math.inf
        """The score to beat, once there are `count` words."""
        extra = _extra_tokens(tokenizer, frame)
        for length in range(1, longest + 1):
            self._push(_prior(length, extra), length, ())

    def next_drafts(self, most: int) -> list[_Draft]:
        chosen: list[_Draft] = []
        while self.drafts and len(chosen) < most and -self.drafts[0].cost > self.floor:
            draft = heapq.heappop(self.drafts)
            if BEGINNING.fullmatch(self.tokenizer.word(draft.tokens)):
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
        cost = OPEN_MASK_COST * (length - len(tokens)) - score
        heapq.heappush(self.drafts, _Draft(cost, score, length, tokens))

    def _offer(self, score: float, tokens: Tokens) -> None:
        """Only the tokenizer's own spelling of a word counts, so a word has one score however it is found."""
        word = self.tokenizer.word(tokens)
        if not WORD.fullmatch(word):
            return
        key = match_key(word)
        beaten = key in self.words and self.words[key].score >= score
        if beaten or self.tokenizer.spell(self.frame, word) != tokens:
            return
        self.words[key] = Fill(word, score)
        if len(self.words) > self.count:
            del self.words[min(self.words, key=lambda known: self.words[known].score)]
        if len(self.words) == self.count:
            self.floor = min(fill.score for fill in self.words.values())


def _extra_tokens(tokenizer: FrameTokenizer, frame: Frame) -> float:
    """The mean number of tokens after a word's first, in the frame's words and a notional one of two."""
    words = WORD.findall(frame.sentence(" "))
    return (max(0, len(tokenizer.spell(frame, " ".join(words))) - len(words)) + 1) / (len(words) + 1)


def _prior(length: int, extra: float) -> float:
    return (length - 1) * math.log(extra) - extra - math.lgamma(length)


def _best_tokens(
    cloze: Cloze, queries: list[Query], most: int
) -> Iterator[tuple[int, list[tuple[int, float]]]]:
    """Each query's index, and its likeliest tokens with their log probabilities."""
    special = cloze.tokenizer.special
    for batch, log_probabilities in cloze.predict(queries):
        best = torch.topk(log_probabilities, min(most, log_probabilities.shape[1]))
        for index, tokens, values in zip(batch, best.indices.tolist(), best.values.tolist(), strict=True):
            yield index, [pair for pair in zip(tokens, values, strict=True) if pair[0] not in special]
