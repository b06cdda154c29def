"""A word list as a sheet."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from morphlab.api.sharing.lexemes import GUESSED, Paradigm, alphabetical
from morphlab.data.morphology.rewriting import marked
from morphlab.data.morphology.sheet import HOMONYM
from morphlab.data.tables import write_sheet
from morphlab.data.tables.write import Cell

COLUMNS = ["form", "lemma", "tags", "gloss", HOMONYM, "status"]


def write_word_list(paradigms: Sequence[Paradigm], path: Path) -> None:
    """Write a row for each form, in alphabetical order. A column that would say nothing is left out."""
    lexemes, seen = Counter(paradigm.lemma for paradigm in paradigms), Counter[str]()
    has_guesses = any(cell.status in GUESSED for paradigm in paradigms for cell in paradigm.cells)
    rows: list[tuple[tuple[str, str], list[Cell]]] = []
    for lemma, cells, gloss in paradigms:
        seen[lemma] += 1
        homonym = seen[lemma] if lexemes[lemma] > 1 else None
        for cell in cells:
            form = marked(cell.form, cell.status == "doubtful") if cell.status in GUESSED else cell.form
            row: list[Cell] = [form, lemma, cell.tags, gloss, homonym, cell.status if has_guesses else None]
            rows.append((alphabetical(cell.form), row))
    rows.sort(key=lambda keyed: keyed[0])
    used = [column for column in range(len(COLUMNS)) if any(row[column] for _, row in rows)]
    write_sheet(path, [COLUMNS[i] for i in used], ([row[i] for i in used] for _, row in rows))
