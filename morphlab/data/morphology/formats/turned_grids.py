"""Grids with a column for each lemma and a row for each cell."""

from collections.abc import Iterator
from itertools import pairwise

from morphlab.data.morphology.formats.entries import Document, Entry, joined
from morphlab.data.morphology.formats.headers import (
    Header,
    first_header,
    header_at,
    padded,
    report_captions,
    row_labels,
)
from morphlab.data.morphology.formats.labels import (
    field_of,
    heads_lemmas,
    heads_tags,
    is_about,
    is_labelled,
    likeness,
)
from morphlab.data.morphology.notation import LABELS, tag_likeness
from morphlab.data.morphology.rows import Row


def read_columns(document: Document) -> Iterator[Entry] | None:
    if not (found := first_header(document)):
        return None
    header, lines = found
    headings, columns, corner = header.headings, header.columns, header.headings[header.corner]
    rows = [row for _, row in lines[header.end :] if not is_about(row[header.corner])]
    labels = [joined([*own.values()]) for own in row_labels(rows, header.stub)]
    if (
        not columns
        or tag_likeness(corner) >= LABELS
        or is_labelled((headings[i] for i in columns), LABELS)
        or any(is_labelled(row[i] for row in rows) for i in columns)
        or likeness((label, row[i]) for label, row in zip(labels, rows, strict=True) for i in columns) >= 0.25
    ):
        return None
    if likeness((headings[i], row[i]) for row in rows for i in columns) > 0.5:
        return _entries(document, header)
    # Lemmas that are only labels, such as glosses, are not like their forms.
    is_open = not corner or heads_tags(corner) or heads_lemmas(corner)
    if (
        is_open
        and is_labelled(labels, LABELS)
        and not any(field_of(headings[i]) for i in columns)
        and likeness((row[i], row[j]) for row in rows for i, j in pairwise(columns))
        < likeness((above[i], row[i]) for above, row in pairwise(rows) for i in columns)
    ):
        return _entries(document, header)
    return None


def _entries(document: Document, first: Header) -> Iterator[Entry]:
    lines = padded(document.lines())
    header = header_at(lines, first.start, first.corner)
    report_captions(document, lines[: header.start])
    headings, stub, columns = header.headings, header.stub, header.columns
    unheaded = [i for i, heading in enumerate(headings) if not heading and i not in stub]
    document.ignored = [heading for heading in headings[stub[-1] + 1 :] if is_about(heading)]
    report_captions(document, (line for line in lines[header.end :] if is_about(line[1][header.corner])))
    body = [line for line in lines[header.end :] if not is_about(line[1][header.corner])]
    seen: dict[str, int] = {}
    for (number, row), labels in zip(body, row_labels((row for _, row in body), stub), strict=True):
        tags = joined([*labels.values()])
        if row == headings:  # joined files repeat it
            continue
        if stray := [row[i] for i in unheaded if row[i]]:
            yield Entry(Row(), number, fault=f"'{stray[0]}' is under no lemma. Write one above it.")
        elif tags and seen.setdefault(tags, number) != number:
            fault = (
                f"'{tags}' is on line {seen[tags]} too. Give each cell one row, and each lemma one column."
            )
            yield Entry(Row(), number, fault=fault)
        else:
            for column in columns:
                yield Entry(Row(headings[column], tags, row[column]), number, column, (str(column),))
