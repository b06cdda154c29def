"""Cells gathered by lexeme, with only the forms that may be shared."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import regex

from morphlab.api.completion.completed import Filled
from morphlab.api.frames import listed
from morphlab.core.errors import UserError
from morphlab.data.morphology.accents import normalize

STATUSES = ("attested", "predicted", "doubtful", "none")
GUESSED = ("predicted", "doubtful")
MARKS = regex.compile(r"[\p{M}&&\p{Diacritic}]|^\W+", regex.VERSION1)


class Paradigm(NamedTuple):
    """One lexeme. Homonyms are several of these with one lemma."""

    lemma: str
    cells: list[Filled]
    gloss: str = ""


type Cells = Iterable[Filled] | Iterable[Paradigm]


def paradigms(
    cells: Cells, glosses: Mapping[str, str] | None = None, guesses: bool = False
) -> list[Paradigm]:
    """Return the lexemes in alphabetical order, each with its attested forms, and its guesses if wanted.

    `glosses` are by lemma, for those that have none. A lexeme that is left with no form is left out.
    """
    given: list[Any] = listed(cells, "cells")
    if not all(isinstance(one, Paradigm) for one in given):
        given = [*_lexemes(map(_checked, given))]
    if not isinstance(glosses, Mapping | None):
        raise UserError("Give the glosses as a dict from each lemma to its gloss.")
    meanings = {normalize(str(lemma)): gloss for lemma, gloss in (glosses or {}).items()}
    allowed, found = ("attested", *GUESSED * bool(guesses)), []
    for lemma, own, gloss in given:
        if forms := [cell for cell in map(_checked, own) if cell.form and cell.status in allowed]:
            found.append(Paradigm(lemma, forms, gloss or str(meanings.get(normalize(lemma)) or "")))
    if not found:
        raise UserError("There are no attested forms to share. Fill in or accept some first.")
    return sorted(found, key=lambda paradigm: alphabetical(paradigm.lemma))


def alphabetical(word: str) -> tuple[str, str]:
    """Return a key that sorts by letters, and only then by accents and case."""
    return MARKS.sub("", unicodedata.normalize("NFD", word)).casefold(), word


def _checked(cell: object) -> Filled:
    if not isinstance(cell, Filled) or not all(isinstance(text, str) for text in cell[:4]):
        raise UserError(f"Give cells as `morphlab.complete` returns them, and not {cell!r:.60}.")
    if cell.status not in STATUSES:
        raise UserError(f"A cell's status is one of {', '.join(STATUSES)}, and not '{cell.status}'.")
    return cell


def _lexemes(cells: Iterable[Filled]) -> Iterator[Paradigm]:
    """Gather cells by lemma. Where a lemma's cells start again, so does a homonym."""
    by_lemma = defaultdict(list)
    for cell in cells:
        by_lemma[normalize(cell.lemma)].append(cell)
    for first, *rest in by_lemma.values():
        own, seen = [first], {first.tags}
        for cell in rest:
            if cell.tags in seen and cell.tags != own[-1].tags:  # variants stand together
                yield Paradigm(first.lemma, own)
                own, seen = [], set()
            own.append(cell)
            seen.add(cell.tags)
        yield Paradigm(first.lemma, own)
