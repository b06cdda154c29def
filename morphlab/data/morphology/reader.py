"""Checked cells from a file in any format. Every row is read, or named with its line; none is dropped."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.notations import typed_tags
from morphlab.data.morphology.formats.catalogue import read_entries
from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.layout import how_to_name
from morphlab.data.morphology.markers import GUESS, SPREADSHEET_ERROR, USUAL, Markers, variants
from morphlab.data.morphology.rows import Row, Task
from morphlab.data.tables import Origin, Retyped, place

log = logging.getLogger(__name__)

MAX_TEXT = 500
MAX_SYMBOLS = 12_000
MOST_FAULTS = 20
CONTROL = re.compile("[\0-\x1f\x85\u2028\u2029\ud800-\udfff]")
# Joiners are left alone, since they are part of the spelling in many scripts.
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Cell(NamedTuple):
    """A checked entry. With no `forms` it is a gap, unless it does not exist."""

    row: Row
    """Without its form."""
    forms: list[str]
    exists: bool
    entry: Entry
    fault: str = ""


def read_cells(document: Document, markers: Markers = USUAL) -> Iterator[Cell]:
    """Stream a document's cells, each with any fault, and then say what was taken as markers."""
    taken: Counter[str] = Counter()
    needed: list[str] = []
    for entry in read_entries(document):
        needed = needed or _needed(document, entry)
        try:
            yield _cell(entry, needed, document, markers, taken)
        except UserError as error:
            yield Cell(entry.row, [], True, entry, f"{place(document.path, entry.line)}: {error}")
    if document.ignored:
        log.info("%s: ignoring the columns %s.", place(document.path), ", ".join(map(repr, document.ignored)))
    if taken and document.answers:
        found = ", ".join(f"{what} ({count:,})" for what, count in taken.items())
        log.info("%s: took %s. The settings gap, none and variants change that.", place(document.path), found)


def sound(cells: Iterable[Cell]) -> Iterator[Cell]:
    """Yield the cells that have no fault, and then refuse the file with all the others, up to a limit."""
    faults: dict[str, None] = {}
    for cell in cells:
        if not cell.fault:
            yield cell
            continue
        faults[cell.fault] = None
        if len(faults) > MOST_FAULTS:
            break
    refuse(list(faults))


def refuse(faults: Sequence[str]) -> None:
    if len(faults) > MOST_FAULTS:
        faults = [*faults[:MOST_FAULTS], f"There are more; these are the first {MOST_FAULTS}."]
    if faults:
        raise UserError("\n".join(faults))


def read_rows(
    path: Origin,
    task: Task,
    *,
    answers: bool,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    markers: Markers = USUAL,
) -> Iterator[Row]:
    """Stream a row for each form of a file. Without `answers`, the cells that have none are rows too."""
    for cell in sound(read_cells(Document(path, task, columns, encoding, answers), markers)):
        yield from rows_of(cell, task, answers)


def rows_of(cell: Cell, task: Task, answers: bool) -> list[Row]:
    if cell.forms:
        return [cell.row._replace(form=form) for form in cell.forms]
    return [cell.row] if cell.exists and not answers and task.name != "analysis" else []


def check_row(row: Row) -> Row:
    """Return a row without stray spaces or invisible characters. Refuses one past the limits."""
    for name, text in zip(Row._fields, row, strict=True):
        if type(text) is not str:
            what = name.replace("_", " ")
            if isinstance(text, Retyped):
                raise UserError(
                    f"The spreadsheet turned the {what} into {text.kind} ({text}). Retype it in a text cell."
                )
            if not isinstance(text, str):
                raise UserError(f"The {what} must be text, and is {text!r}.")
    lemma, tags, form, source_tags, source_form = row
    return Row(
        _tidy_text(lemma),
        _tidy_tags(tags),
        form and _tidy_text(form),
        source_tags and _tidy_tags(source_tags),
        source_form and _tidy_text(source_form),
    )


def check_alphabet(rows: list[Row]) -> None:
    """Refuse a table with more distinct characters or tags than a model should hold."""
    letters = set("".join(row.lemma + row.form + row.source_form for row in rows))
    tags = {tag for bundle in {row.tags for row in rows} for tag in typed_tags(bundle)}
    for what, count in (("characters", len(letters)), ("tags", len(tags))):
        if count > MAX_SYMBOLS:
            raise UserError(
                f"The table has {count:,} distinct {what}, more than the limit of {MAX_SYMBOLS:,}. "
                "Check its encoding, and that its columns are the right ones."
            )


def _needed(document: Document, first: Entry) -> list[str]:
    """The fields that every row must fill. Refuses a long table that has no column for one."""
    task, fields = document.task, set(document.fields) or {"lemma", "tags", "form"}
    fields |= {"lemma", "tags"} if "analysis" in fields else {"tags"} if "feature" in fields else set()
    asked = ["source_form" if "source_form" in fields else "lemma", "tags"]
    wanted = (
        ["form", *asked * document.answers]
        if task.name == "analysis"
        else asked + ["form"] * document.answers
    )
    for name in wanted:
        if name not in fields:
            raise UserError(
                f"{place(document.path, first.line)}: {task.name.title()} needs a column for the {name}, "
                f"and no heading names one. {how_to_name(task)}"
            )
    return wanted


def _cell(entry: Entry, needed: list[str], document: Document, markers: Markers, taken: Counter[str]) -> Cell:
    if entry.fault:
        raise UserError(entry.fault)
    row, text = entry.row, entry.row.form
    # These come from a lookup that found nothing. #NAME? comes from a form that was typed, and is lost.
    if text.startswith(("#", "Err")) and text != "#NAME?" and SPREADSHEET_ERROR.fullmatch(text):
        log.warning(
            "%s: %s is a spreadsheet error, and is taken as a gap.", place(document.path, entry.line), text
        )
        row = row._replace(form="")
    row = check_row(row)
    text, row = row.form, row._replace(form="")
    for name in needed:
        if name != "form" and not getattr(row, name).strip(";"):
            advice = f" If the columns were misread: {how_to_name(document.task)}" * bool(document.fields)
            raise UserError(f"The row has no {name.replace('_', ' ')}. Fill it in or delete the row.{advice}")
    if document.task.name == "analysis" and not (row.lemma and row.tags):
        return Cell(Row(), [text] * bool(text), True, entry)  # half an answer cannot be scored
    if text in markers.none or (entry.status == "none" and not text):
        taken[f"{text or 'none'!r} as a cell that does not exist"] += 1
        return Cell(row, [], False, entry)
    if text.startswith(GUESS) or (text and entry.status in ("predicted", "doubtful")):
        taken["morphlab's earlier guesses as gaps"] += 1
    elif not text or text in markers.gap:
        taken[f"{text!r} as a gap" if text else "blanks as gaps"] += 1
    else:
        forms = variants(text, markers) if document.format not in ("CoNLL-U", "FLEx") else [text]
        if len(forms) > 1:
            taken[f"'{next(mark for mark in markers.variants if mark in text)}' as dividing variants"] += 1
        marks = markers.gap + markers.none
        return Cell(
            row, [one for one in forms if one not in marks and not one.startswith(GUESS)], True, entry
        )
    return Cell(row, [], True, entry)


def _tidy_tags(tags: str) -> str:
    tags = _tidy_text(tags, limit=False)
    typed_tags(tags)
    return tags


def _tidy_text(text: str, limit: bool = True) -> str:
    if limit and len(text := text.strip()) > MAX_TEXT:
        raise UserError(
            f"'{text[:30]}...' has {len(text):,} characters, more than the limit of {MAX_TEXT}. "
            "Give one word or clause at a time."
        )
    if not text.isprintable():
        if CONTROL.search(text := text.strip()):
            raise UserError(f"{text!r} holds a line break, a tab or another control character. Remove it.")
        text = " ".join(INVISIBLE.sub("", text).split())
    if text.startswith(("#", "Err")) and SPREADSHEET_ERROR.fullmatch(text):
        cause = (
            "took what was typed for a formula" if text == "#NAME?" else "has an error in place of the text"
        )
        raise UserError(f"The spreadsheet {cause} ({text}). Retype it in a text cell.")
    return re.sub(" +", " ", text).strip() if "  " in text else text.strip()
