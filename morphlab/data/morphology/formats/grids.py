"""Grids with a row for each lemma and a column for each cell. Several may stand below each other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from morphlab.data.morphology.formats.entries import Crossing, Document, Entry, joined
from morphlab.data.morphology.formats.headers import (
    Header,
    check_distinct,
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
    is_form,
    is_labelled,
    is_rule,
    likeness,
    names_a_tag,
)
from morphlab.data.morphology.headings import plain_name
from morphlab.data.morphology.notation import CAPITALS, LABELS, resemble, tag_likeness
from morphlab.data.morphology.rows import Row
from morphlab.data.tables import HEAD, Line


class Roles(NamedTuple):
    """The columns of a grid, by what they hold."""

    lemma: int
    features: list[int]
    cells: list[int]
    extras: list[int]
    unheaded: list[int]
    """These hold forms, but no heading says of which cell."""


def read_grid(document: Document) -> Iterator[Entry] | None:
    if not (found := first_header(document)):
        return None
    header, lines = found
    _, body = next(_grids(lines, header))
    rows, headings = [row for _, row in body], header.headings
    roles = _roles(header, rows)
    labels, lemma = [headings[i] for i in roles.cells], headings[roles.lemma]
    # Forms may look like tags, as `dived;dove` does, so a header that is sure has the last word.
    doubted = [i for i in roles.cells if not (heads_lemmas(lemma) and tag_likeness(headings[i]) >= LABELS)]
    if not (labels and rows) or any(is_labelled(row[i] for _, row in lines[header.end :]) for i in doubted):
        return None
    # With no heading that is known, this could be a long table, or a first row of forms.
    if not (heads_lemmas(lemma) or is_labelled(labels)) and (
        len(labels) < 2
        or any(is_labelled(row[i] for row in rows) for i in roles.extras)
        or likeness((lemma, label) for label in labels) >= 0.5
    ):
        return None
    return _entries(document, header)


def _entries(document: Document, first: Header) -> Iterator[Entry]:
    lines = padded(document.lines())
    report_captions(document, lines[: first.start])
    for header, body in _grids(lines, header_at(lines, first.start, first.corner)):
        if not body:
            report_captions(document, lines[header.start : header.end])
            continue
        roles, headings = _roles(header, [row for _, row in body]), header.headings
        check_distinct((headings[i] for i in roles.cells), document, lines[header.start][0])
        named = [headings[i] or f"column {i + 1}" for i in roles.extras]
        document.ignored = list(dict.fromkeys(document.ignored + named))
        captions = _captions(body, roles.lemma)
        report_captions(document, captions.items())
        yield from _grid([line for line in body if line[0] not in captions], headings, roles)


def _grid(body: list[Line], headings: list[str], roles: Roles) -> Iterator[Entry]:
    about: dict[int, str] = {}
    for (number, row), labels in zip(body, row_labels((row for _, row in body), roles.features), strict=True):
        if stray := [row[i] for i in roles.unheaded if row[i]]:
            fault = f"'{stray[0]}' is under no heading. Add one, or look for a stray separator."
            yield Entry(Row(), number, fault=fault)
            continue
        # With a row for each tense, the lemma is often written beside the first alone.
        if row[roles.lemma] or not (about and any(labels.values())):
            about = {i: row[i] for i in (roles.lemma, *roles.extras)}
        identity = (*(about[i] for i in roles.extras), *[str(number)] * (not labels))
        crossing, own = Crossing(headings, labels, about), list(labels.values())
        for column in roles.cells:
            tags = joined([*own, headings[column]]) if own else headings[column]
            found = Row(about[roles.lemma], tags, row[column])
            yield Entry(found, number, column, identity, crossing=crossing)


def _grids(lines: list[Line], first: Header) -> Iterator[tuple[Header, list[Line]]]:
    """Yield each header with the lines below it. A new one has the first's corner, or holds tags alone."""
    headers, corner = [first], first.corner
    for index, (_, row) in enumerate(lines):
        labels = [cell for cell in row[corner + 1 :] if cell]
        if index < headers[-1].end or not labels:
            continue
        is_named = row[corner] == first.headings[corner] or field_of(row[corner]) == "lemma"
        if (
            row == lines[first.start][1]
            or (is_named and (is_labelled(labels) or set(labels) <= set(first.headings)))
            or (len(set(labels)) > 1 and all(_is_heading(cell, row[corner], first) for cell in labels))
        ):
            headers.append(header_at(lines, index, corner))
    for header, following in pairwise([*headers, first._replace(start=len(lines))]):
        yield header, lines[header.end : following.start]


def _is_heading(cell: str, lemma: str, first: Header) -> bool:
    is_tags = tag_likeness(cell) >= LABELS and cell.isupper() and not any(map(heads_tags, first.headings))
    return (is_tags or cell in first.headings) and not (lemma and resemble(lemma, cell))


def _roles(header: Header, rows: list[list[str]]) -> Roles:
    headings = header.headings
    used = [i for i, heading in enumerate(headings) if heading or any(row[i] for row in rows)]
    rows = [row for row in rows if sum(map(bool, row)) > 1][:: len(rows) // HEAD + 1] or rows
    lemma = _lemma_column(headings, used, rows)
    others = [i for i in used if i != lemma and not is_about(headings[i])]
    least = LABELS if all(heading.isupper() for heading in headings if heading) else CAPITALS
    labelled = [
        i
        for i in others
        if (tag_likeness(headings[i]) >= least or names_a_tag(headings[i])) and not heads_tags(headings[i])
    ]
    cells, features, unheaded = list(labelled), [], []
    for i in (i for i in others if i not in labelled):
        forms = _holds_forms(i, rows, [lemma, *labelled, *others])
        if heads_tags(headings[i]) and not forms:
            features.append(i)
        elif not headings[i]:
            unheaded += [i] * (forms is not False or i > max(labelled, default=len(headings)))
        elif forms or (forms is None and not labelled):
            cells.append(i)
    taken = {lemma, *cells, *features, *unheaded}
    return Roles(lemma, features, sorted(cells), [i for i in used if i not in taken], unheaded)


def _lemma_column(headings: list[str], used: list[int], rows: list[list[str]]) -> int:
    """The column that is headed as the lemmas', or else the first that holds anything but numbers."""
    named = [i for i in used if heads_lemmas(headings[i])]
    named.sort(key=lambda i: (plain_name(headings[i]) != "lemma", field_of(headings[i]) != "lemma"))
    worded = [i for i in used if any(row[i].strip("0123456789.") for row in rows)]
    if not named and worded and tag_likeness(headings[worded[0]]) >= LABELS:
        return used[0]  # the first words are forms, so the numbers name the lexemes
    return (named or worded or used)[0]


def _holds_forms(column: int, rows: list[list[str]], rivals: Sequence[int]) -> bool | None:
    """Whether a column's cells are like the other cells of their rows, as a gloss is not. None if empty."""
    filled = [row for row in rows if is_form(row[column])]
    others = [i for i in dict.fromkeys(rivals) if i != column][:6]
    alike = sum(any(is_form(row[i]) and resemble(row[column], row[i]) for i in others) for row in filled)
    return 2 * alike > len(filled) and not is_labelled(row[column] for row in filled) if filled else None


def _captions(body: list[Line], lemma: int) -> dict[int, list[str]]:
    """The lines with one cell that is a heading or a remark, and no lemma that awaits its forms."""
    lone = {number: row for number, row in body if sum(map(bool, row)) == 1 and row[lemma]}
    phrases = any(_is_phrase(row[lemma]) for number, row in body if number not in lone)
    return {
        number: row
        for number, row in lone.items()
        if is_rule(row[lemma]) or (not phrases and _is_phrase(row[lemma]))
    }


def _is_phrase(text: str) -> bool:
    return text[:1].isupper() and (" " in text or text.endswith(":"))
