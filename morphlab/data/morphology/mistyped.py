"""Finding the bundles whose tags look like slips."""

from collections import Counter
from collections.abc import Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from morphlab.data.morphology.legibility import features

RARE = 2
"""A slip is made with at most so many lexemes."""
OUTNUMBERED = 4
"""The bundle that was meant has at least so many times as many."""


def mistyped(holders: Mapping[str, int]) -> dict[str, str]:
    """Pair each rare bundle that has a rare tag with a common bundle that is one slip of the fingers away.

    `holders` counts the lexemes of each bundle.
    """
    tags: Counter[tuple[str, ...]] = Counter()
    for bundle, count in holders.items():
        tags.update(dict.fromkeys(features(bundle), count))
    common = sorted(
        (bundle for bundle in holders if holders[bundle] >= OUTNUMBERED), key=lambda b: -holders[b]
    )
    found = {}
    for bundle, count in holders.items():
        if count <= RARE and any(tags[tag] <= RARE for tag in features(bundle)):
            near = process.extractOne(bundle, common, scorer=OSA.distance, score_cutoff=1)
            if near and holders[near[0]] >= OUTNUMBERED * count:
                found[bundle] = near[0]
    return found
