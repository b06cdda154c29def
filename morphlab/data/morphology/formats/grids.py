"""Grids, whose columns are the cells of a paradigm and whose rows are lemmas, or the other way round."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from morphlab.core.errors import UserError
from morphlab.data.morphology.formats.entries import Document, Entry, joined
from morphlab.data.morphology.headings import MAX_TITLE, named_fields, plain_name
from morphlab.data.morphology.notation import LABELS, resemble, tag_likeness
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.data.tables import Line, place

ABOUT = re.compile(
    r"gloss|meaning|translation|definition|english|notes?|comments?|remarks?|source|speaker|page|date|id|no|"
    r"variants?|freq(uency)?|homonym|sense|(\w+ )?(class|type|id)|conjugation|declension|status|confidence"
)
"""The headings of columns that say something about a lemma, and hold no forms."""


def read_grid(document: Document) -> Iterator[Entry] | None:
    """Read a grid with a row for each lemma. Its header may take two rows, such as tenses above persons."""
    if not (found := find_labels(document)):
        return None
    (number, headings), body = found
    corner = next((i for i, heading in enumerate(headings) if _field(heading) == "lemma"), None)
    lemma = corner if corner is not None else _lemma_column(headings, body)
    below = body[0] + [""] * len(headings)
    if below[lemma] in ("", headings[lemma]) and is_labelled(below[lemma + 1 :]):
        number, body = next(n for n, _ in document.head if n > number), body[1:]
        headings = _two_rows(headings, body_row=below, lemma=lemma)
    features = [i for i, heading in enumerate(headings) if _field(heading) in ("feature", "tags")]
    others = [i for i, heading in enumerate(headings) if heading and i != lemma and i not in features]
    labelled = [i for i in others if _is_label(headings[i], headings)]
    if corner is None and not is_labelled([headings[i] for i in others if not _is_about(headings[i])]):
        return None
    rows = [row + [""] * len(headings) for row in body]
    unsure = [i for i in others if i not in labelled and not _is_about(headings[i])]
    cells = sorted(
        labelled + [i for i in unsure if _holds_forms(i, rows, [lemma, *labelled, *unsure], not labelled)]
    )
    if not (cells and rows) or any(is_labelled([row[i] for row in rows]) for i in cells):
        return None
    check_distinct([headings[i] for i in cells], document, number)
    extras = [i for i in others if i not in cells]
    document.ignored = [headings[i] for i in extras]
    return _entries(document, number, headings, lemma, features, cells)


def _entries(
    document: Document, start: int, headings: list[str], lemma: int, features: list[int], cells: list[int]
) -> Iterator[Entry]:
    width, last = len(headings), ""
    for number, row in dropwhile(lambda line: line[0] <= start, document.lines()):
        if row == headings:  # joined files repeat it
            continue
        if any(row[width:]):
            yield Entry(
                Row(), number, fault="The row has a cell under no heading. Look for a stray separator."
            )
            continue
        row = row + [""] * width
        # With a row for each tense, the lemma is often written beside the first alone.
        last, own = row[lemma] or (last if features else ""), [row[i] for i in features]
        identity = (
            tuple(row[i] for i in range(width) if i not in (*cells, *features))
            if features
            else (str(number),)
        )
        for column in cells:
            tags = joined([*own, headings[column]]) if own else headings[column]
            yield Entry(Row(last, tags, row[column]), number, column, identity)


def read_columns(document: Document) -> Iterator[Entry] | None:
    """Read a grid with a column for each lemma."""
    if not (found := find_labels(document)):
        return None
    (start, headings), body = found
    rows = [row for row in body if not _is_about(row[0])]
    labels = [row[0] for row in rows]
    if is_labelled(headings[1:]) or tag_likeness(headings[0]) >= LABELS or not is_labelled(labels):
        return None
    pairs = [
        (lemma, form) for row in rows for lemma, form in zip(headings[1:], row[1:], strict=False) if form
    ]
    if len(set(labels)) < len(labels) or 2 * sum(resemble(*pair) for pair in pairs) <= len(pairs):
        return None
    return (
        Entry(Row(lemma, row[0], "".join(row[column : column + 1])), number, column, (str(column),))
        for number, row in document.lines()
        if number > start and not _is_about(row[0])
        for column, lemma in enumerate(headings)
        if column and (lemma or any(row[column : column + 1]))
    )


def find_labels(document: Document) -> tuple[Line, list[list[str]]] | None:
    """Find the first row that is no title, and the first rows below it, unless it heads a long table."""
    if document.given:
        return None
    widths = [sum(map(bool, cells)) for _, cells in document.head]
    enough = min(3, max(widths, default=0))
    for index, (number, cells) in enumerate(document.head[:MAX_TITLE]):
        fields = set(named_fields(cells, document.task)) - {""}
        if fields & {"form", "analysis", "source_form"} and len(fields - {"feature", "note"}) > 1:
            return None
        if widths[index] > 1 and (widths[index] >= enough or "lemma" in fields or is_labelled(cells[1:])):
            body = [row for _, row in document.head[index + 1 :]]
            return ((number, cells), body) if body else None
    return None


def is_labelled(cells: list[str]) -> bool:
    """Whether most of these cells are tags."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(tag_likeness(cell) > 0 for cell in filled) > len(filled)


def check_distinct(labels: list[str], document: Document, line: int) -> None:
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise UserError(
            f"{place(document.path, line)}: Two columns are headed '{repeated[0]}'. Give each cell its own "
            "heading, and put blocks below each other and not side by side."
        )


def _lemma_column(headings: list[str], body: list[list[str]]) -> int:
    """The first column that holds anything but numbers."""
    columns = range(len(headings))
    return next(
        (i for i in columns if not all("".join(row[i : i + 1]).strip("0123456789.") == "" for row in body)), 0
    )


def _two_rows(top: list[str], body_row: list[str], lemma: int) -> list[str]:
    headings, above = [], ""
    for column in range(max(len(top), max(i + 1 for i, cell in enumerate(body_row) if cell))):
        own, lower = "".join(top[column : column + 1]), body_row[column]
        above = own or above
        headings.append(joined([above, lower]) if column > lemma and lower and lower != own else own)
    return headings


def _holds_forms(column: int, rows: list[list[str]], rivals: list[int], if_empty: bool) -> bool:
    """Whether a column's cells are like the other cells of their rows, as a gloss is not."""
    filled = [row for row in rows if len(row[column]) > 1]
    others = [i for i in rivals if i != column][:6]
    alike = sum(any(row[i] and resemble(row[column], row[i]) for i in others) for row in filled)
    return 2 * alike > len(filled) if filled else if_empty


def _is_label(heading: str, headings: list[str]) -> bool:
    shouted = all(other.isupper() for other in headings if other)
    return tag_likeness(heading) >= (LABELS if shouted else 1) and not _is_about(heading)


def _is_about(heading: str) -> bool:
    return bool(ABOUT.fullmatch(plain_name(heading)))


def _field(heading: str) -> str:
    return named_fields([heading], TASKS["inflection"])[0]
