"""Which cells a lexeme should have, beside those that the table lists for it."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from morphlab.core.tags import split_tags
from morphlab.data.morphology.markers import GUESS
from morphlab.data.morphology.slots import Lexeme, Lexemes, Slot
from morphlab.data.morphology.word_classes import WordClasses, word_class

GENDER = re.compile(r"(GENDER|ANIMACY)=.+|M|F|MASC|FEM|NEUT|NEU|ANIM|INAN|(MASCUL|FEMIN)INE|NEUTER")
NUMBERS = {"SG", "DU", "PL"}
ENOUGH = 3
"""So many lexemes with several forms make a word class, where no tag names one."""

log = logging.getLogger(__name__)


def long_paradigms(lexemes: Lexemes, cells: list[str]) -> Iterator[tuple[Lexeme, list[str]]]:
    """Yield the `cells` of each lexeme of a long table: those of its word class, and of a noun's gender."""
    known = {
        key: [cell for cell, slot in own.items() if not _is_guess(slot)] or list(own)
        for key, own in lexemes.items()
    }
    classes, gendered = WordClasses(cells, known), _fixed_genders(known)
    for key, own in known.items():
        genders = set(map(_gender, own))
        fitting = (
            cell
            for cell in classes.paradigm(own)
            if word_class(cell) not in gendered or _gender(cell) in genders or not _gender(cell)
        )
        yield key, list(fitting)


def own_cells(lexemes: Lexemes, cells: list[str]) -> Lexemes:
    """Return a grid's lexemes without the blanks that stand under the cells of another word class."""
    known = {key: [cell for cell, slot in own.items() if not slot.is_gap] for key, own in lexemes.items()}
    classes = WordClasses(cells, known)
    class_of = classes.class_of if classes.named else _unnamed_classes(known).get
    users = defaultdict(set)
    for key, own in known.items():
        for cell in own:
            users[_column(lexemes[key][cell])].add(class_of(cell))

    def fits(slot: Slot, own: set[str | None]) -> bool:
        name = class_of(slot.cell)
        if not name or not slot.is_gap:
            return True
        return (not own or name in own) and name in users.get(_column(slot), {name})

    kept = {}
    for key, slots in lexemes.items():
        own_classes = set(map(class_of, known[key]))
        kept[key] = {cell: slot for cell, slot in slots.items() if fits(slot, own_classes)} or slots
    return kept


def missing_rows(lexemes: Lexemes) -> Iterator[tuple[Lexeme, Slot]]:
    """Yield another lexeme's slot for each cell of the rows, such as a tense, that a lexeme's block lacks."""
    rows: defaultdict[tuple[str, ...], dict[str, Slot]] = defaultdict(dict)
    labels: defaultdict[Lexeme, dict[tuple[str, ...], None]] = defaultdict(dict)
    for key, slots in lexemes.items():
        for slot in slots.values():
            if crossing := slot.listed[0].entry.crossing:
                labels[key][row := tuple(crossing.labels.values())] = None
                rows[row].setdefault(slot.heading, slot)
    beside: defaultdict[tuple[str, ...], dict[tuple[str, ...], None]] = defaultdict(dict)
    for together in dict.fromkeys(map(tuple, labels.values())):
        for row in together:
            beside[row].update(dict.fromkeys(together))
    for key, own in labels.items():
        headings = {slot.heading for slot in lexemes[key].values()}
        for lacking in dict.fromkeys(other for row in own for other in beside[row] if other not in own):
            yield from ((key, slot) for heading, slot in rows[lacking].items() if heading in headings)


def _column(slot: Slot) -> str:
    return slot.heading or slot.cell


def _is_guess(slot: Slot) -> bool:
    return all(
        one.entry.row.form.startswith(GUESS) or one.entry.status in ("predicted", "doubtful")
        for one in slot.listed
    )


@lru_cache(maxsize=1 << 16)
def _gender(cell: str) -> frozenset[str]:
    return frozenset(filter(GENDER.fullmatch, split_tags(cell)))


def _fixed_genders(known: Mapping[Lexeme, Collection[str]]) -> set[str]:
    """The word classes in which more lexemes keep to each of two genders than have several."""
    genders: defaultdict[str, Counter[frozenset[str] | None]] = defaultdict(Counter)
    for own in known.values():
        by_class = defaultdict(list)
        for cell in filter(_gender, own):
            by_class[word_class(cell)].append(_gender(cell))
        for name, found in by_class.items():
            if name in ("N", "PROPN", "") and (name or len(found) > 1 or len(own) == 1):
                genders[name][found[0] if len(set(found)) == 1 else None] += 1
    fixed = set()
    for name, counts in genders.items():
        mixed = counts.pop(None, 0)
        if len(counts) > 1 and counts.most_common(2)[1][1] > mixed * (1 if name else 4):
            fixed.add(name)
    return fixed


def _unnamed_classes(known: Mapping[Lexeme, Collection[str]]) -> dict[str, str]:
    """Group the cells that lexemes or tags link, if that gives several groups with enough lexemes each."""
    groups: list[tuple[set[str], list[Collection[str]]]] = []
    for own in filter(None, known.values()):
        marks = {*own, *(tag for cell in own for tag in split_tags(cell) if tag not in NUMBERS)}
        linked = [group for group in groups if not marks.isdisjoint(group[0])]
        first, *others = linked or [(set(), [])]
        groups = [group for group in groups if all(group is not other for other in linked)] + [first]
        for more, members in [*others, (marks, [own])]:
            first[0].update(more)
            first[1].extend(members)
    large = [members for _, members in groups if sum(len(own) > 1 for own in members) >= ENOUGH]
    if len(large) < 2:
        return {}
    names = [next(iter(members[0])) for members in large]
    log.info("No lemma has forms under two of %s, so they are taken as word classes.", ", ".join(names))
    return {cell: name for name, members in zip(names, large, strict=True) for own in members for cell in own}
