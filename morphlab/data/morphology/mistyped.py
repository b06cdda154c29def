"""Finding the bundles whose tags look like slips."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from morphlab.data.morphology.legibility import features

RARE = 2
"""A slip is made with at most so many lexemes."""
OUTNUMBERED = 4
"""The bundle that was meant has at least so many times as many."""


def mistyped(paradigms: Sequence[Collection[str]]) -> dict[str, str]:
    """Pair each rare bundle that has a rare tag with a common bundle that is one slip of the fingers away.

    `paradigms` has each lexeme's bundles. Of two that are as near, one that the lexeme lacks is chosen.
    """
    holders, tags = Counter(chain.from_iterable(paradigms)), Counter[tuple[str, ...]]()
    for bundle, count in holders.items():
        tags.update(dict.fromkeys(features(bundle), count))
    common, found = [bundle for bundle, count in holders.most_common() if count >= OUTNUMBERED], {}
    for own in paradigms:
        for bundle in own:
            if holders[bundle] <= RARE and any(tags[tag] <= RARE for tag in features(bundle)):
                near = process.extract(bundle, common, scorer=OSA.distance, score_cutoff=1)
                if meant := [other for other, *_ in near if holders[other] >= OUTNUMBERED * holders[bundle]]:
                    found[bundle] = min(meant, key=own.__contains__)
    return found
