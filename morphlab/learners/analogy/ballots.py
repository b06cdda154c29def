"""The forms that were proposed for a cell, with the evidence for each."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from morphlab.learners.analogy.patterns import Pattern, shared_stretch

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
SECONDING, BY_PROPORTION = [0, 2, 3], slice(7, 10)
"""The evidence that a vote by proportion lends to a ballot, and where it goes there."""
LEADING = 4
RIVAL = 0.05
"""The stem of a splice is what the leading forms with this share of the votes have in common."""
WORTH_JOINING = 0.02
"""The least product of the shares of a start and an end."""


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
            ballot.evidence[1 + at, BY_PROPORTION] = weight * evidence[SECONDING]
            ballot.reasons[at] = ballot.reasons[at] or reason
        return ballot


def spliced(ballot: Ballot) -> Ballot:
    """Pool the votes for each start and end, and add the forms that join the leading ones.

    One source may tell a form's prefix, and another its tone or ending.
    """
    shares = ballot.evidence[1:, -2:].tolist()
    leader, *rivals = sorted(range(len(shares)), key=lambda i: -sum(shares[i]))[:LEADING]
    stem = ballot.forms[leader]
    for rival in rivals:
        if sum(shares[rival]) > RIVAL:
            stem = shared_stretch(stem, ballot.forms[rival]) or stem
    ends, starts = defaultdict[str, float](float), defaultdict[str, float](float)
    for form, (for_end, for_start) in zip(ballot.forms, shares, strict=True):
        start, found, end = form.partition(stem)
        if found:
            ends[end] += for_end
            starts[start] += for_start
    leading = (sorted(edges, key=edges.__getitem__)[-2:] for edges in (starts, ends))
    ballot = ballot.with_forms(
        [a + stem + b for a, b in product(*leading) if starts[a] * ends[b] > WORTH_JOINING]
    )
    for evidence, form in zip(ballot.evidence[1:], ballot.forms, strict=True):
        start, found, end = form.partition(stem)
        if found:
            evidence[-2:] = ends[end], starts[start]
    return ballot
