"""Counting the donors' votes into the forms that they propose, and the evidence for each."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from morphlab.learners.analogy.ballots import EVIDENCE, Ballot, Reason, spliced
from morphlab.learners.analogy.patterns import Pattern
from morphlab.learners.analogy.words import STRANGER

TRIED = 8
"""Of the patterns offered to one source, at most so many are applied."""
HOPELESS = 0.01
"""Nor is one with less than this share of the votes of the best."""
LIKE = 3
"""So many donors are named for a form."""
FAINT_IN_ALL, FAINT_IN_ONE = 0.003, 0.03
"""Smaller shares, of all the votes and of one source's, look alike."""
SAY = ((1.5, 3), (4, 1), (4, 1))
"""The powers of reliability and nearness in a source's say on a form, on its end and on its start."""


class Sources(NamedTuple):
    asker: np.ndarray
    text: list[str]
    nearness: np.ndarray
    reliability: np.ndarray
    """(3, sources), as `Words.reliability` has it."""


class Offers(NamedTuple):
    source: np.ndarray
    pattern: np.ndarray
    donor: np.ndarray
    weight: np.ndarray
    """The logarithm of the vote."""
    patterns: list[Pattern]


def tally(sources: Sources, offers: Offers, askers: int, stand_in: bool) -> list[Ballot]:
    """Return a ballot for each asker."""
    # A party is the donors that offer one pattern to one source, with the weightiest first.
    party = offers.source.astype(np.int64) * len(offers.patterns) + offers.pattern
    ranked = np.argsort(party * 256.0 - offers.weight.clip(-100, 100))
    parties, starts, sizes = np.unique(party[ranked], return_index=True, return_counts=True)
    votes = np.bincount(np.repeat(np.arange(len(starts)), sizes), np.exp(offers.weight[ranked]))
    source, number = np.divmod(parties, len(offers.patterns))
    found, kept, form = _applied(sources, offers.patterns, source, number, votes)
    source, number, votes, starts, sizes = (x[kept] for x in (source, number, votes, starts, sizes))

    total, count = np.bincount(source, votes, len(sources.text)), len(found)
    says = [
        r**a * sources.nearness**b * (total > 0) for r, (a, b) in zip(sources.reliability, SAY, strict=True)
    ]
    say, *on_edges = (x / np.bincount(sources.asker, x, askers).clip(1e-30)[sources.asker] for x in says)
    pairs, pair = np.unique(source * count + form, return_inverse=True)
    voter, choice = np.divmod(pairs, max(count, 1))
    share, support = np.bincount(pair, votes) / (total[voter] + STRANGER), say[source] * votes / total[source]
    asker = np.array([own for own, _ in found], np.int64)
    unvoted = np.zeros((askers, len(EVIDENCE)), np.float32)
    unvoted[:, 4] = np.bincount(sources.asker, say * sources.reliability[0], askers)
    unvoted[:, 5] = np.log1p(np.bincount(sources.asker, total > 0, askers))
    evidence = np.column_stack([
        np.log1p(np.bincount(choice, say[voter] * share, count) / FAINT_IN_ALL),
        np.bincount(choice, say[voter] * np.log1p(share / FAINT_IN_ONE), count),
        np.bincount(form, support * np.log1p(votes), count),
        np.log1p(np.bincount(choice, share, count)),
        unvoted[asker, 4:6],
        np.full(count, stand_in),
        np.zeros((count, 3)),
        *(np.bincount(choice, own[voter] * share, count) for own in on_edges),
    ]).astype(np.float32)  # fmt: skip

    best, weakest_first = np.zeros(count, np.int64), np.argsort(support, kind="stable")
    best[form[weakest_first]] = weakest_first
    donors = offers.donor[ranked]
    reasons: list[Reason | None] = [
        Reason(sources.text[own], offers.patterns[change], donors[start : start + min(size, LIKE)].tolist())
        for own, change, start, size in zip(
            *(x[best].tolist() for x in (source, number, starts, sizes)), strict=True
        )
    ]
    forms, bounds = [text for _, text in found], np.searchsorted(asker, np.arange(askers + 1)).tolist()
    evidence = np.insert(evidence, bounds[:-1], unvoted, axis=0)
    ballots = [
        Ballot(forms[a:b], evidence[a + i : b + i + 1], reasons[a:b])
        for i, (a, b) in enumerate(pairwise(bounds))
    ]
    return [spliced(ballot) if len(ballot.forms) > 1 else ballot for ballot in ballots]


def _applied(
    sources: Sources, patterns: list[Pattern], source: np.ndarray, number: np.ndarray, votes: np.ndarray
) -> tuple[list[tuple[int, str]], np.ndarray, np.ndarray]:
    """Apply the leading patterns. Returns the askers' forms, the parties that fit, and their forms."""
    found: dict[tuple[int, str], int] = {}
    kept, askers, order = [], sources.asker.tolist(), np.lexsort((-votes, source))
    last, tried, best = -1, 0, 0.0
    for party, own, change, count in zip(
        *(x.tolist() for x in (order, source[order], number[order], votes[order])), strict=True
    ):
        if own != last:
            last, tried, best = own, 0, 0.0
        if tried < TRIED and count > HOPELESS * best:
            tried += 1
            if form := patterns[change].apply(sources.text[own]).strip():
                best = best or count
                kept.append((party, found.setdefault((askers[own], form), len(found))))
    parties, forms = np.array(kept, np.int64).reshape(-1, 2).T
    return list(found), parties, forms
