"""Telling apart the lexemes that share a lemma."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from morphlab.data.morphology.formats.entries import Entry


def lexical_columns(lemmas: Iterable[Sequence[Entry]]) -> set[int]:
    """The extras that nearly every lemma keeps the same, as it does a gloss and not a form's translation."""
    lemmas = [entries for entries in lemmas if len(entries) > 1 and not entries[0].crossing]
    same = Counter(
        column
        for entries in lemmas
        for column, labels in enumerate(zip(*(entry.extras for entry in entries), strict=False))
        if labels[0] and len(set(labels)) == 1
    )
    return {column for column, count in same.items() if count >= max(2, 0.6 * len(lemmas))}


def senses(
    entries: Sequence[Entry], cells: Sequence[str], places: Sequence[int], lexical: Collection[int] = ()
) -> list[int]:
    """Number from 0 the lexeme of each of a lemma's entries, which have these cells and places in the file.

    There are several if the file numbers them. So there are if a cell is listed more than once, and either
    a column such as a gloss tells the lists apart, or one follows the other. Otherwise it holds variants.
    """
    if any(named := [entry.homonym for entry in entries]):
        return _numbered([name or "1" for name in named], by_size=True)
    if len(set(cells)) < len(cells):
        columns = zip(*(entry.extras for entry in entries), strict=False)
        for column, labels in enumerate(columns):
            is_gloss = column in lexical and all(labels) and len(set(labels)) > 1
            if _divides(labels, cells, named=True) or (
                is_gloss and len(set(zip(labels, cells, strict=True))) > len(set(cells))
            ):
                return _numbered(labels)
        if _divides(lists := _lists(cells, places), cells, named=False):
            return lists
    return [0] * len(entries)


def _numbered(labels: Sequence[str], by_size: bool = False) -> list[int]:
    names = sorted(set(labels), key=lambda name: (len(name), name)) if by_size else dict.fromkeys(labels)
    numbers = {name: number for number, name in enumerate(names)}
    return [numbers[label] for label in labels]


def _lists(cells: Sequence[str], places: Sequence[int]) -> list[int]:
    """Start a list anew where a cell recurs, unless it does so in the very next row."""
    listed: list[set[str]] = [set()]
    numbers: list[int] = []
    searched: Counter[str] = Counter()
    for i, cell in enumerate(cells):
        follows = i > 0 and places[i] == places[i - 1] + 1
        if follows and (cell == cells[i - 1] or cell not in listed[numbers[-1]]):
            number = numbers[-1]
        else:
            free = range(searched[cell], len(listed))
            number = searched[cell] = next((n for n in free if cell not in listed[n]), len(listed))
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
