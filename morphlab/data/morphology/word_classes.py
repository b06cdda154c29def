"""Which cells make up a lemma's paradigm, and which of them hold given tags."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from morphlab.core.notations import typed_tags, unfused
from morphlab.core.tags import split_tags, tag_paths
from morphlab.data.morphology.notation import COMMON_TAG

# The parts of speech of UniMorph and Universal Dependencies, by the class that they belong to.
CLASSES = {
    tag: names.split()[0]
    for names in (
        *("V VERB V.PTCP V.CVB V.MSDR", "N NOUN", "ADJ ADJECTIVE", "ADV ADVERB", "PRO PRON PRONOUN", "PROPN"),
        *("AUX", "DET", "ART", "NUM", "ADP POST PREP", "CONJ CCONJ SCONJ", "PART", "INTJ", "CLF"),
    )
    for tag in names.split()
}
VERB_CLASSES = ("VI", "VT", "VTR", "VITR", "VINTR")
MAIN = ("V", "N", "ADJ")


@lru_cache(maxsize=1 << 16)
def word_class(cell: str) -> str:
    """Return the part of speech that a cell's tags name, or ""."""
    tags = [tag.removeprefix("UPOS=").removeprefix("POS=") for tag in split_tags(cell)]
    # Elsewhere than in front, N may be neuter and PART partitive.
    named = [CLASSES[tag] for tag in tags if tag in CLASSES]
    if tags and tags[0] in CLASSES:
        return "V" if "V" in named else named[0]
    return next((name for name in MAIN if name in named and (name != "N" or "N" in tags)), "")


class WordClasses:
    def __init__(self, cells: Collection[str], known: Mapping[Any, Collection[str]]) -> None:
        """`known` gives the cells that each lexeme is listed with."""
        self.cells = cells
        named = sum(bool(word_class(cell)) for cell in cells)
        self.named = 10 * named > 9 * len(cells)
        self.profiles = Counter(frozenset(own) for own in known.values() if len(own) > 1)
        self.class_of: Callable[[str], str] = word_class
        # A table may have its own names for the classes, as first tags that no lexeme has two of.
        pure = self._count({own for own in self.profiles if len(set(map(_first_tag, own))) == 1})
        firsts = set(map(_first_tag, cells))
        # Verbs that are each known in one tense are of one class, though.
        are_features = all(tag not in CLASSES and COMMON_TAG.fullmatch(tag) for tag in firsts)
        are_classes = not are_features and pure > max(2, 0.8 * self.profiles.total())
        # A lexeme that has derived forms has two of them, but then the names show what they are.
        usual = sum(_first_tag(cell) in (*CLASSES, *VERB_CLASSES) for cell in cells)
        if not self.named and len(firsts) > 1 and (are_classes or 3 * usual > 2 * len(cells)):
            self.named, self.class_of = True, _first_tag
        # Sets of lexemes, with a bit for each.
        self.with_cell: defaultdict[str, int] = defaultdict(int)
        self.with_tag: defaultdict[str, int] = defaultdict(int)
        for bit, profile in enumerate(() if self.named else self.profiles.elements()):
            for cell in profile:
                self.with_cell[cell] |= 1 << bit
        for cell, holders in self.with_cell.items():
            for tag in split_tags(cell):
                self.with_tag[tag] |= holders
        self._total = max(1, self.profiles.total())
        self._of_classes = lru_cache(None)(self._with_classes)

    def paradigm(self, own: Collection[str]) -> list[str]:
        """Return the cells of a lexeme that has the cells `own`. With none, its class is unknown."""
        if not own:
            return list(self.cells)
        if self.named:
            return self._of_classes(frozenset(map(self.class_of, own)))
        # With no parts of speech, a tag is foreign if the lexemes that share a cell with this one shun it.
        alike = reduce(or_, (self.with_cell.get(cell, 0) for cell in own))
        share = alike.bit_count() / self._total
        due = {tag: share * holders.bit_count() for tag, holders in self.with_tag.items()}
        foreign = {
            tag for tag, n in due.items() if n >= 0.5 and (self.with_tag[tag] & alike).bit_count() < n / 4
        }
        return [cell for cell in self.cells if cell in own or foreign.isdisjoint(split_tags(cell))]

    def _with_classes(self, classes: frozenset[str]) -> list[str]:
        return [cell for cell in self.cells if self.class_of(cell) in classes]

    def _count(self, profiles: set[frozenset[str]]) -> int:
        return sum(map(self.profiles.__getitem__, profiles))


def _first_tag(cell: str) -> str:
    return cell.partition(";")[0]


def holds(cell: str, wanted: str) -> bool:
    """Whether a cell has all the typed tags. `NOM(1)` is in `NOM(1,SG)`, and so are `SG` and `1SG`."""
    tags = [piece for tag in split_tags(cell) for piece in typed_tags(tag)]
    scopes = [
        {tag for tag in tags if "(" not in tag},
        *({p[-1] for p in tag_paths(t)} for t in tags if "(" in t),
    ]
    for scope in scopes:
        scope |= {part for name in scope for part in (*unfused(name), *name.partition("=")[2].split("/"))}

    def has(typed: str) -> bool:
        tag = typed.upper().lstrip(">")
        if "(" in tag:
            return any(set(tag_paths(tag)) <= {p[p[0][0] == "@" :] for p in tag_paths(own)} for own in tags)
        return any(typed in scope or scope.issuperset(unfused(tag)) for scope in scopes)

    return all(map(has, typed_tags(wanted)))
