"""A table's tags: which spellings mean the same, and the one form in which a model reads and writes them.

That form is upper case and joined by semicolons, with `1SG` as `1;SG`. Order and case count only where the
table shows that they do. Tags whose order counts are numbered, so `1SG.PRS.2SG` is `@1(1,SG);PRS;@2(2,SG)`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, cmp_to_key, lru_cache
from itertools import combinations
from typing import Self

from morphlab.core.errors import UserError
from morphlab.core.notations import PERSON_AND_NUMBER, separator, typed_tags, unfused
from morphlab.core.tags import split_tags, tag_paths
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.rows import Row

VERBATIM = str.maketrans("(,;)", "[..]")
MOST_SPELLINGS = 24
"""Of one cell of one lemma, that are compared with each other."""


@dataclass(frozen=True)
class Tagset:
    bundles: dict[str, int]
    """Each bundle as it was typed, with its number of rows."""
    ranked: list[str] = field(default_factory=list)
    """The tags whose order among each other changes the form."""
    verbatim: list[str] = field(default_factory=list)
    """The typed tags whose case, or order inside brackets, changes the form."""
    glosses: bool = True
    """False for a model of format 1, which read `1SG.PFV` as one tag."""

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        """Learn from the rows in which a lemma has two spellings of what may be one cell."""
        bundles: Counter[str] = Counter()
        cells: defaultdict[tuple, defaultdict[tuple, set[str]]] = defaultdict(lambda: defaultdict(set))
        for row in rows:
            bundles.update((row.tags, row.source_tags) if row.source_form else (row.tags,))
            if row.form:
                tags = typed_tags(normalize(row.tags))
                cells[row.lemma or row.source_form, _key(map(str.upper, tags))][tags].add(normalize(row.form))
        order: Counter[str] = Counter()
        spelling: Counter[str] = Counter()
        for forms in cells.values():
            for one, other in combinations(list(forms)[:MOST_SPELLINGS], 2):
                vote = 1 if forms[one].isdisjoint(forms[other]) else -1
                if respelled := set(one) ^ set(other):
                    spelling.update(dict.fromkeys(respelled, vote))
                else:
                    order.update({a.upper(): vote for a, b in zip(one, other, strict=True) if a != b})
        return cls(dict(bundles), sorted(+order), sorted(+spelling))

    def read(self, bundle: str) -> str:
        """Return a bundle as a model reads it."""
        if bundle not in self._read:
            tags = [tag for _, own in self._parts(bundle) for tag in own]
            heads = [tag.partition("(")[0] for tag in tags if "(" in tag]
            # Where the table has arguments in both orders, as for word order, the model is told the order.
            varies = any((a, b) in self._before and (b, a) in self._before for a, b in combinations(heads, 2))
            known = None if varies else self._cells.get(_key(tags))
            self._read[bundle] = known or ";".join(self._in_order(tags))
        return self._read[bundle]

    def cell(self, bundle: str) -> str:
        """Return one name for all the spellings of a cell."""
        return self._own_cells.get(bundle) or self._cell(self.read(bundle))

    def spell(self, tags: str) -> str:
        """Return what a model wrote as the table spells it."""
        if known := self._spellings.get(tags) or self._spellings.get(self._cell(tags)):
            return known
        rest, typed = list(split_tags(tags)), []
        while rest:
            size = 2 if tuple(rest[:2]) in self._pieces else 1
            typed.append(self._pieces.get(tuple(rest[:size]), rest[0]))
            del rest[:size]
        return self._joint.join(typed) + self._ending

    def _parts(self, bundle: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each typed tag, with the tags that a model reads for it."""
        if not self.glosses:
            yield from ((tag, (tag.upper(),)) for tag in split_tags(normalize(bundle)))
            return
        typed = typed_tags(normalize(bundle))
        tags = [tag.translate(VERBATIM) if tag in self.verbatim else tag.upper() for tag in typed]
        ranked = [i for i, tag in enumerate(tags) if tag in self.ranked or _is_person(tag.lstrip(">"))]
        for i, tag in enumerate(tags):
            if len(ranked) > 1 and i in ranked:
                yield typed[i], (f"@{ranked.index(i) + 1}({','.join(unfused(tag.lstrip('>')))})",)
            else:
                yield typed[i], unfused(tag)

    def _cell(self, tags: str) -> str:
        try:
            return self._cells.get(_key(split_tags(tags)), tags)
        except UserError:  # a language model can write an unclosed bracket
            return tags

    def _in_order(self, tags: list[str]) -> list[str]:
        """Put the bracketed tags in the table's order, where it has only one."""

        def compare(a: str, b: str) -> int:
            heads = a.partition("(")[0], b.partition("(")[0]
            return (heads[::-1] in self._before) - (heads in self._before)

        bracketed = iter(sorted((tag for tag in tags if "(" in tag), key=cmp_to_key(compare)))
        return [next(bracketed) if "(" in tag else tag for tag in tags]

    @cached_property
    def _read(self) -> dict[str, str]:
        return {}

    @cached_property
    def _parsed(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        """The table's bundles, commonest first."""
        return {bundle: list(self._parts(bundle)) for bundle, _ in Counter(self.bundles).most_common()}

    @cached_property
    def _tags(self) -> dict[str, list[str]]:
        return {bundle: [tag for _, own in parts for tag in own] for bundle, parts in self._parsed.items()}

    @cached_property
    def _cells(self) -> dict[tuple, str]:
        return {_key(tags): ";".join(tags) for tags in reversed(self._tags.values())}

    @cached_property
    def _own_cells(self) -> dict[str, str]:
        return {bundle: self._cells[_key(tags)] for bundle, tags in self._tags.items()}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {";".join(tags): bundle for bundle, tags in reversed(self._tags.items())}

    @cached_property
    def _pieces(self) -> dict[tuple[str, ...], str]:
        return {own: typed for parts in reversed(self._parsed.values()) for typed, own in parts}

    @cached_property
    def _before(self) -> set[tuple[str, str]]:
        orders = {tuple(tag.partition("(")[0] for tag in tags if "(" in tag) for tags in self._tags.values()}
        return {pair for heads in orders for pair in combinations(heads, 2)}

    @cached_property
    def _joint(self) -> str:
        joints = Counter(filter(None, map(separator, self.bundles)))
        return max(joints, key=joints.__getitem__, default=";") if self.glosses else ";"

    @cached_property
    def _ending(self) -> str:
        return ";" * (2 * sum(bundle.endswith(";") for bundle in self.bundles) > len(self.bundles))


def _is_person(tag: str) -> bool:
    return bool(PERSON_AND_NUMBER.fullmatch(tag))


def _key(tags: Iterable[str]) -> tuple:
    """What is left of a bundle when all order is set aside."""
    return tuple(sorted(map(_unordered, tags)))


@lru_cache(maxsize=1 << 14)
def _unordered(tag: str) -> str:
    return " ".join(sorted(map(":".join, tag_paths(tag))))
