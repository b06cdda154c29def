"""Counting the donors' votes into the forms that they propose, and the evidence for each."""

from collections import defaultdict
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from morphlab.learners.analogy.patterns import Pattern, shared_stretch
from morphlab.learners.analogy.words import STRANGER

TRIED = 8
"""Of the patterns offered to one source, at most so many are applied."""
HOPELESS = 0.01
"""Nor is one with less than this share of the votes of the best."""
LIKE = 3
"""So many donors are named for a form."""
SAY = ((1.5, 3), (4, 1), (4, 1))
"""The powers of reliability and nearness in a source's say on a form, on its end and on its start."""
EVIDENCE = (
    "share of the votes, by the sources' say",
    "the same in logarithms, so that a source can veto",
    "number of votes",
    "number of sources for it",
    "reliability of the sources",
    "number of sources",
    "being made for a stand-in cell",
    "share of the votes by proportion",
    "number of those votes",
    "number of sources for it by proportion",
    "share of the votes for its end",
    "share of the votes for its start",
)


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


class Reason(NamedTuple):
    """Why a form was proposed."""

    source: str
    """The lexeme's form that it was made from."""
    change: Pattern
    like: list[int]
    """The rows of lexemes that change so, most alike first."""


class Ballot(NamedTuple):
    """The forms that were proposed for a cell."""

    forms: list[str]
    evidence: np.ndarray
    """(1 + forms, EVIDENCE). The first row is what holds for a form that got no vote."""
    reasons: list[Reason | None]

    def with_forms(self, forms: list[str]) -> "Ballot":
        """Add forms that got no vote."""
        if not (new := [form for form in dict.fromkeys(forms) if form not in self.forms]):
            return self
        evidence = np.concatenate([self.evidence, self.evidence[[0] * len(new)]])
        return Ballot(self.forms + new, evidence, self.reasons + [None] * len(new))

    def seconded(self, by_proportion: "Ballot", weight: float) -> "Ballot":
        """Add the forms and the evidence of a vote by proportion."""
        ballot = self.with_forms(by_proportion.forms)
        for form, evidence, reason in zip(
            by_proportion.forms, by_proportion.evidence[1:], by_proportion.reasons, strict=True
        ):
            at = ballot.forms.index(form)
            ballot.evidence[1 + at, 7:10] = weight * evidence[[0, 2, 3]]
            ballot.reasons[at] = ballot.reasons[at] or reason
        return ballot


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
        np.log1p(np.bincount(choice, say[voter] * share, count) / 0.003),
        np.bincount(choice, say[voter] * np.log1p(share / 0.03), count),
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
    return [_spliced(ballot) if len(ballot.forms) > 1 else ballot for ballot in ballots]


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


def _spliced(ballot: Ballot) -> Ballot:
    """Pool the votes for each start and end, and add the forms that join the leading ones.

    One source may tell a form's prefix, and another its tone or ending.
    """
    shares = ballot.evidence[1:, -2:].tolist()
    leader, *rivals = sorted(range(len(shares)), key=lambda i: -sum(shares[i]))[:4]
    stem = ballot.forms[leader]
    for rival in rivals:
        if sum(shares[rival]) > 0.05:
            stem = shared_stretch(stem, ballot.forms[rival]) or stem
    ends, starts = defaultdict[str, float](float), defaultdict[str, float](float)
    for form, (for_end, for_start) in zip(ballot.forms, shares, strict=True):
        start, found, end = form.partition(stem)
        if found:
            ends[end] += for_end
            starts[start] += for_start
    leading = (sorted(edges, key=edges.__getitem__)[-2:] for edges in (starts, ends))
    ballot = ballot.with_forms([a + stem + b for a, b in product(*leading) if starts[a] * ends[b] > 0.02])
    for evidence, form in zip(ballot.evidence[1:], ballot.forms, strict=True):
        start, found, end = form.partition(stem)
        if found:
            evidence[-2:] = ends[end], starts[start]
    return ballot
