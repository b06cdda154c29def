"""What typing does to a grid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from morphlab.api.project.grid import FIRST_CELL, GAP, GLOSS, HEADER, LEMMA, NONE, Changes, Entry, Grid
from morphlab.core.errors import UserError
from morphlab.data.morphology.markers import GUESS, Markers, variants
from morphlab.data.morphology.reader import check_row
from morphlab.data.morphology.rows import Row
from morphlab.data.morphology.sheet import MAX_CELLS
from morphlab.data.morphology.word_classes import word_class


@dataclass(frozen=True)
class Edit:
    """Text for a place. A lemma in a new row, or tags in a new column, add that row or column."""

    row: int
    column: int
    text: str = ""
    status: Literal["attested", "accepted", "confirmed", "removed"] = "attested"
    """The last two leave the place's text as it is."""


def changes_of(grid: Grid, edits: Sequence[Edit], markers: Markers) -> Changes:
    """Return the entries that differ after the edits, with the gaps of any new rows and columns."""
    changes: Changes = {(edit.row, edit.column): _entry(grid, edit, markers) for edit in edits}
    after = grid.changed(changes)
    if not all(_is_inside(after, *place) for place in changes):
        raise UserError("That cell is outside the table. Add its lemma or column first.")
    for tags, count in Counter(after.tags.values()).most_common(1):
        if count > 1:
            raise UserError(f"There is a column {tags} already.")
    changes = _new_gaps(grid, after) | changes
    return {place: entry for place, entry in changes.items() if entry != grid.at(*place)}


def typed(entry: Entry, markers: Markers) -> str:
    """Return the text that would be typed for an entry."""
    if entry == NONE:
        return "–" if "–" in markers.none else next(iter(markers.none), "–")
    return markers.between.join(entry.forms)


def _entry(grid: Grid, edit: Edit, markers: Markers) -> Entry:
    is_heading = edit.row == HEADER or edit.column == LEMMA
    if edit.status in ("confirmed", "removed"):
        before = grid.at(edit.row, edit.column)
        if not (before and before.forms) or is_heading != (edit.status == "removed"):
            raise UserError("Only a form can be confirmed, and only a lemma or a column removed.")
        return Entry(before.forms, edit.status)
    row = check_row(Row(tags=edit.text) if edit.row == HEADER else Row(form=edit.text))
    text = row.tags or row.form
    if is_heading and not text.strip(";"):
        raise UserError("A row needs a lemma, and a column its tags. To be rid of one, remove it.")
    if is_heading or edit.column == GLOSS:
        return Entry((text,) if text else ())
    if text in markers.none or text == typed(NONE, markers):
        return NONE
    if not text or text in markers.gap or text.startswith(GUESS):
        return GAP
    return Entry((text,) if edit.status == "accepted" else tuple(variants(text, markers)), edit.status)


def _is_inside(grid: Grid, row: int, column: int) -> bool:
    if max(row, column) > MAX_CELLS:
        return False
    if row == HEADER:
        return column >= FIRST_CELL
    return row > HEADER and all([grid.at(row, LEMMA), column in (LEMMA, GLOSS) or grid.at(HEADER, column)])


def _new_gaps(before: Grid, after: Grid) -> Changes:
    """Give a new lemma every column, and a new column to the lemmas of its word class."""
    rows = [row for row in after.lemmas if not before.at(row, LEMMA)]
    columns = [column for column in after.tags if not before.at(HEADER, column)]
    added = len(rows) * len(after.tags) + len(columns) * len(before.lemmas)
    if added and added + sum(map(len, before.rows.values())) > MAX_CELLS:
        raise UserError(f"A table may have up to {MAX_CELLS:,} cells. Divide it, as by word class.")
    gaps: Changes = {(row, column): GAP for row in rows for column in after.tags}
    classes = {column: word_class(tags.upper()) for column, tags in after.tags.items()} if columns else {}
    for row in before.lemmas if columns else ():
        own = {classes[column] for column in before.rows[row] if column in classes} - {""}
        gaps |= {(row, column): GAP for column in columns if not own or classes[column] in {"", *own}}
    return gaps
