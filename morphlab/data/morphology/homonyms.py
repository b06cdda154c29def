"""Telling apart the lexemes that share a lemma."""

from collections import defaultdict
from collections.abc import Sequence

from morphlab.data.morphology.formats.entries import Entry


def senses(entries: Sequence[Entry], cells: Sequence[str], places: Sequence[int]) -> list[int]:
    """Number from 0 the lexeme of each of a lemma's entries, which have these cells and places in the file.

    There are several if the lemma's paradigm is listed more than once, and either a column such as a gloss
    tells the lists apart, or one follows the other. Otherwise a repeated cell holds variants.
    """
    if len(set(cells)) < len(cells):
        columns = zip(*(entry.extras for entry in entries), strict=False)
        for labels in columns:
            if _divides(labels, cells, named=True):
                numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
                return [numbers[label] for label in labels]
        if _divides(lists := _lists(cells, places), cells, named=False):
            return lists
    return [0] * len(entries)


def _lists(cells: Sequence[str], places: Sequence[int]) -> list[int]:
    """Start a list anew where a cell recurs, unless it does so in the very next row."""
    listed: list[set[str]] = [set()]
    numbers: list[int] = []
    for i, cell in enumerate(cells):
        follows = i > 0 and places[i] == places[i - 1] + 1
        if follows and (cell == cells[i - 1] or cell not in listed[numbers[-1]]):
            number = numbers[-1]
        else:
            number = next((n for n, own in enumerate(listed) if cell not in own), len(listed))
        listed += [set()] * (number == len(listed))
        listed[number].add(cell)
        numbers.append(number)
    return numbers


def _divides(labels: Sequence[object], cells: Sequence[str], named: bool) -> bool:
    """Whether labels divide the cells into paradigms, and not into a paradigm and some stray rows."""
    groups = defaultdict(set)
    for label, cell in zip(labels, cells, strict=True):
        groups[label].add(cell)
    largest, *others = sorted(groups.values(), key=len, reverse=True)
    least = 1 if named else max(2, len(largest) / 2)
    apart = not named or ("" not in groups and sum(map(len, groups.values())) > 0.8 * len(cells))
    return bool(others) and apart and all(len(own) > 1 and len(own & largest) >= least for own in others)
