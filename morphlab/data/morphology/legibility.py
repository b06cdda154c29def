"""Whether a model can read a bundle in full, judged by the bundles that it learned from."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from rapidfuzz import process
from rapidfuzz.distance import OSA

from morphlab.core.tags import split_tags, tag_paths

type Feature = tuple[str, ...]

CONVINCING = 12
"""Something that never happens in a table is taken as impossible if it was due this many times."""
RIVALS = ({"1", "2", "3"}, {"SG", "DU", "PL"})
"""These exclude each other in a table of any size, unless it joins them."""


class Legibility:
    def __init__(self, bundles: Mapping[str, int]) -> None:
        """`bundles` are as a model reads them, each with its number of rows."""
        self.bundles, self.total = bundles, sum(bundles.values())
        self.counts: Counter[Feature] = Counter()
        self.holders: defaultdict[Feature, int] = defaultdict(int)
        """For each feature, a bit for each bundle that has it."""
        for bit, (bundle, count) in enumerate(bundles.items()):
            for feature in features(bundle):
                self.counts[feature] += count
                self.holders[feature] |= 1 << bit
        self.inner = {feature[-1] for feature in self.counts if len(feature) > 1}
        self.heads = {feature[:-1] for feature in self.counts}
        self.fault = lru_cache(1 << 16)(self._fault)
        self._excluded = lru_cache(None)(self._never_with)

    def _fault(self, bundle: str) -> str:
        """Say why the model cannot read a bundle, or return "" if it can."""
        if bundle in self.bundles:
            return ""
        asked = features(bundle)
        for feature in asked:
            if feature not in self.counts and (len(feature) == 1 or feature[-1] not in self.inner):
                return self.complaint(feature)
        for one, other in combinations(asked, 2):
            if self._clash(one, other):
                return f"The model has never seen {_shown(one)} together with {_shown(other)}."
        return self._omission([feature for feature in asked if feature in self.counts])

    def complaint(self, feature: Feature) -> str:
        name = feature[-1]
        if elsewhere := [other for other, _ in self.counts.most_common() if other[-1] == name]:
            return f"The model has never seen {_shown(feature)}, only {_shown(elsewhere[0])}."
        names = {known[-1] for known in self.counts if not known[-1].startswith("@")}
        ordered = sorted(names, key=lambda tag: (len(set(tag) ^ set(name)), tag))  # settles ties
        nearest = process.extractOne(name, ordered, scorer=OSA.normalized_similarity, score_cutoff=0.5)
        hint = f" The nearest that it knows is {nearest[0]}." if nearest else ""
        return f"The model has never seen the tag {name}.{hint}"

    def _clash(self, one: Feature, other: Feature) -> bool:
        """Which arguments go together depends on the verb, so only plain neighbours can clash."""
        if one[:-1] != other[:-1] or self.holders.get(one, 0) & self.holders.get(other, 0):
            return False
        if any({one[-1], other[-1]} <= values for values in RIVALS):
            return True
        return (
            self.heads.isdisjoint((one, other))
            and self.counts[one] * self.counts[other] >= CONVINCING * self.total
        )

    def _omission(self, asked: list[Feature]) -> str:
        """Find a tag whose rows all say something, such as a person, that the bundle leaves open."""
        settled = set(asked).union(*map(self._excluded, asked))
        unsaid = defaultdict(list)
        for feature, _ in self.counts.most_common():
            if feature not in settled:
                unsaid[feature[:-1]].append(feature)
        for feature in asked:
            others = unsaid[feature if feature in self.heads else feature[:-1]]
            saying_more = reduce(or_, map(self.holders.__getitem__, others), 0)
            if self.counts[feature] >= CONVINCING and not self.holders[feature] & ~saying_more:
                usual = next(other for other in others if self.holders[other] & self.holders[feature])
                return f"In training, {_shown(feature)} always came with more tags, such as {_shown(usual)}."
        return "" if asked else "The model needs tags here."

    def _never_with(self, feature: Feature) -> frozenset[Feature]:
        return frozenset(other for other, bits in self.holders.items() if not bits & self.holders[feature])


def features(bundle: str) -> list[Feature]:
    """The path to each name in a bundle, once each."""
    return list(dict.fromkeys(path for tag in split_tags(bundle) for path in tag_paths(tag)))


def _shown(feature: Feature) -> str:
    return "(".join(feature) + ")" * (len(feature) - 1)
