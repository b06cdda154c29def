"""Giving a table back in the shape that it came in, with its gaps filled."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from morphlab.data.morphology.markers import DOUBT, GUESS
from morphlab.data.morphology.sheet import Lexeme, Sheet, Slot
from morphlab.data.tables import write_sheet
from morphlab.data.tables.write import Coloured, edit_workbook

COLOURS = {GUESS: "DDEBF7", DOUBT: "FCE4B6"}
"""Blue and amber, which those who confuse red and green can tell apart."""


def marked(form: str, doubtful: bool) -> Coloured:
    mark = DOUBT if doubtful else GUESS
    return Coloured(mark + form, COLOURS[mark])


def rewrite(sheet: Sheet, guesses: Mapping[tuple[Lexeme, str], str], path: Path) -> None:
    """Write a copy of the table with the marked `guesses`, by lexeme and cell, and the sheet's answers."""
    document = sheet.document
    texts = [(slot, guesses.get((slot.lexeme, slot.cell)) or _answer(sheet, slot)) for slot in sheet]
    if not document.kept:  # running text, which has no place for more forms
        rows = (
            (slot.lemma, slot.tags, form)
            for slot, text in texts
            for form in ([text] if text else slot.forms or [""])
        )
        write_sheet(path, ["lemma", "tags", "form"], rows)
        return
    lines = {number: list(cells) for number, cells in document.kept}
    edits = {
        (slot.listed[0].entry.line, slot.listed[0].entry.column): text
        for slot, text in texts
        if text and slot.listed
    }
    added = list(_new_rows(sheet, lines, [(slot, text) for slot, text in texts if text and not slot.listed]))
    if document.dialect.sheet and path.suffix.lower() == ".xlsx" and Path(str(document.path)).is_file():
        for line, (_, cells) in enumerate(added, max(n for n, cells in lines.items() if any(cells)) + 1):
            edits |= {(line, column): text for column, text in enumerate(cells)}
        changed = {(line, column + 1): text for (line, column), text in edits.items()}
        edit_workbook(Path(str(document.path)), document.dialect.sheet, changed, path)
        return
    for (line, column), text in edits.items():
        lines[line] += [""] * (column + 1 - len(lines[line]))
        lines[line][column] = text
    header, *body = (cells for _, cells in sorted([*lines.items(), *added], key=lambda line: line[0]))
    write_sheet(path, header, body, delimiter=document.dialect.delimiter or ",")


def _answer(sheet: Sheet, slot: Slot) -> str:
    if not slot.answer:
        return ""
    return next(iter(sheet.markers.variants), "/").join(slot.forms) or next(iter(sheet.markers.none), "")


def _new_rows(
    sheet: Sheet, lines: dict[int, list[str]], unlisted: list[tuple[Slot, str]]
) -> Iterator[tuple[int, list[str]]]:
    """Yield a long table's row for each cell that it lacks, with the line of the lexeme's last.

    The tags are those of another lexeme's row, and the rest is what all of the lexeme's rows agree on.
    """
    fields, padding = sheet.document.fields, [""] * len(sheet.document.fields)
    models = {
        slot.cell: lines[slot.listed[0].entry.line] + padding for slot in reversed([*sheet]) if slot.listed
    }
    about: dict[Lexeme, tuple[int, list[str]]] = {}
    for slot, text in unlisted:
        if slot.lexeme not in about:
            own = [one.entry.line for other in sheet.lexemes[slot.lexeme].values() for one in other.listed]
            columns = zip(*((lines[line] + padding)[: len(fields)] for line in own), strict=True)
            about[slot.lexeme] = (
                max(own),
                [column[0] * (len(own) > 1 and len(set(column)) == 1) for column in columns],
            )
        last, shared = about[slot.lexeme]
        given = {"lemma": slot.lemma, "form": text, "analysis": f"{slot.lemma} {slot.tags}"}
        cells = [given.get(name, "") if name else shared[i] for i, name in enumerate(fields)]
        for i in (i for i, name in enumerate(fields) if name in ("tags", "feature")):
            cells[i] = models[slot.cell][i]
        yield last, cells
