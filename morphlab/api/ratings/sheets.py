"""Reading one file of answers: a filled-in sheet, or what a survey's page saved."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from morphlab.api.ratings.cells import cell_at
from morphlab.api.ratings.layout import Headings, Layout
from morphlab.api.sharing.pages import is_page
from morphlab.core.errors import UserError
from morphlab.data.tables import Line, place, read_table

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """A row as the file has it. What the file does not say is empty."""

    at: str
    speaker: str
    item: str
    sentence: str
    rating: str
    comment: str
    scale: str


def read_answers(path: Path, headings: Headings, encoding: str | None) -> Iterator[Answer]:
    """Yield the rows below the header, once for each column of ratings."""
    if is_page(path):
        raise UserError(f"{path} is a page, and holds no answers. Give the file that its last screen saves.")
    lines = read_table(path, encoding=encoding, is_table=lambda rows: any(map(headings.layout, rows)))
    layout, code, speaker = *_header(path, lines, headings), ""
    for line, cells in lines:
        is_numbered = cell_at(cells, layout.columns.get("item")).isdecimal()
        if not is_numbered and (again := headings.layout(cells)):  # several texts were pasted into one file
            layout = again
            continue
        row = {field: cell_at(cells, column) for field, column in layout.columns.items()}
        speaker = row.get("speaker") or speaker  # it may be written beside the first row alone
        for column, named in layout.ratings.items():
            yield Answer(
                place(path, line),
                (named if len(layout.ratings) > 1 else "") or speaker or code,
                row.get("item", ""),
                row.get("sentence", ""),
                cell_at(cells, column),
                row.get("comment", "") if column == min(layout.ratings) else "",
                row.get("scale", ""),
            )


def _header(path: Path, lines: Iterator[Line], headings: Headings) -> tuple[Layout, str]:
    """Read down to the header, and return its layout and the speaker code that stands above it."""
    code = ""
    for _, cells in lines:
        if layout := headings.layout(cells):
            if layout.ignored:
                log.info("%s: ignoring the columns %s.", path, ", ".join(map(repr, layout.ignored)))
            if "sentence" not in layout.columns:
                log.warning("%s has no sentences, so nothing shows that it belongs to this survey.", path)
            return layout, code
        first, *rest = filter(None, cells)
        label, _, typed = first.partition(":")
        if headings.field(first) == "speaker":
            code = next(iter(rest), "")
        elif headings.field(label) == "speaker":
            code = typed.strip()
    raise UserError(
        f"{path} has no columns headed `item` and `rating`, in English or in this survey's words. Is it "
        "another survey's? If it has a column for each speaker, head them `rating A`, `rating B` and so on."
    )
