"""Giving a table back in the shape that it came in, with its gaps filled."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from morphlab.data.morphology.markers import DOUBT, GUESS
from morphlab.data.morphology.new_rows import NewRow, new_rows
from morphlab.data.morphology.sheet import HOMONYM, Sheet
from morphlab.data.morphology.slots import Lexeme, Slot
from morphlab.data.tables import write_sheet
from morphlab.data.tables.editing import edit_workbook
from morphlab.data.tables.write import Coloured

COLOURS = {GUESS: "DDEBF7", DOUBT: "FCE4B6"}
"""Blue and amber, which those who confuse red and green can tell apart."""

type Edits = dict[tuple[int, int], str]
"""New texts by line, and by column from 0."""


def marked(form: str, doubtful: bool) -> Coloured:
    mark = DOUBT if doubtful else GUESS
    return Coloured(mark + form, COLOURS[mark])


def rewrite(sheet: Sheet, guesses: Mapping[tuple[Lexeme, str], str], path: Path) -> None:
    """Write a copy of the table with the marked `guesses`, by lexeme and cell, and the sheet's answers."""
    document = sheet.document
    texts = [(slot, guesses.get((slot.lexeme, slot.cell)) or _answer(sheet, slot)) for slot in sheet]
    if not document.kept:  # running text, which has no place for more forms
        _write_long(sheet, texts, path)
        return
    lines = {number: list(cells) for number, cells in document.kept}
    edits = dict(edit for slot, text in texts if text and slot.listed for edit in _edits(sheet, slot, text))
    added = new_rows(sheet, lines, [(slot, text) for slot, text in texts if text and not slot.listed])
    if document.dialect.sheet and path.suffix.lower() == ".xlsx" and Path(str(document.path)).is_file():
        edits |= _appended(added, max(number for number, cells in lines.items() if any(cells)))
        changed = {(line, column + 1): text for (line, column), text in edits.items()}
        edit_workbook(Path(str(document.path)), document.dialect.sheet, changed, path)
        return
    for (line, column), text in edits.items():
        lines[line] += [""] * (column + 1 - len(lines[line]))
        lines[line][column] = text
    rows = sorted([*lines.items(), *((row.after, row.cells) for row in added)], key=lambda line: line[0])
    width = max(len(cells) for _, cells in rows)
    header, *body = (cells + [""] * (width - len(cells)) * any(cells) for _, cells in rows)
    write_sheet(path, header, body, delimiter=document.dialect.delimiter or ",")


def _write_long(sheet: Sheet, texts: list[tuple[Slot, str]], path: Path) -> None:
    rows = (
        (slot.lemma, slot.tags, form, sheet.homonym(slot.lexeme))
        for slot, text in texts
        for form in ([text] if text else slot.forms or [""])
    )
    write_sheet(path, ["lemma", "tags", "form", HOMONYM], rows)


def _edits(sheet: Sheet, slot: Slot, text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Fill a gap, and clear what said that it held a guess, or it could never be accepted."""
    entry = slot.listed[0].entry
    if slot.answer and entry.row.form.startswith(GUESS):
        text = Coloured(text, "")
    yield (entry.line, entry.column), text
    if entry.status in ("predicted", "doubtful"):
        for column, name in enumerate(sheet.document.fields):
            if name in ("confidence", "status" if "status" in sheet.document.fields else "note"):
                yield (entry.line, column), ""


def _appended(rows: list[NewRow], line: int) -> Edits:
    """Put new rows below a workbook's last line, since moving rows would break its formulas."""
    edits: Edits = {}
    header = None
    for row in rows:
        for cells in [[], row.header, row.cells] if row.header and row.header != header else [row.cells]:
            line += 1
            edits |= {(line, column): text for column, text in enumerate(cells) if text}
        header = row.header
    return edits


def _answer(sheet: Sheet, slot: Slot) -> str:
    if not slot.answer:
        return ""
    return sheet.markers.between.join(slot.forms) or next(iter(sheet.markers.none), "")
