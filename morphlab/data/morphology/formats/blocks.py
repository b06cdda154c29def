"""Blocks as grammars print them: persons by tenses, with the lemma in the corner or on the line above."""

from collections.abc import Iterator
from itertools import dropwhile

from morphlab.data.morphology.formats.entries import Document, Entry, joined
from morphlab.data.morphology.formats.grids import check_distinct, find_labels, is_labelled
from morphlab.data.morphology.headings import named_fields
from morphlab.data.morphology.notation import LABELS, resemble, tag_likeness
from morphlab.data.morphology.rows import Row


def read_blocks(document: Document) -> Iterator[Entry] | None:
    if not (found := find_labels(document)):
        return None
    (number, header), body = found
    above = [cells[0] for line, cells in document.head if line < number][-1:]
    first = [row for row in body[:3] if sum(map(bool, row)) > 1 and row[1:] != header[1:]]
    forms = [(row[0], form) for row in first for form in row[1:] if len(form) > 1]
    if named_fields(header[:1], document.task) != [""] or tag_likeness(header[0]) >= LABELS or not forms:
        return None
    if is_labelled([form for _, form in forms]) or any(tag_likeness(form) > LABELS for _, form in forms):
        return None
    lemma = header[0] or "".join(above)
    # The rows of a grid begin with lemmas, which the forms are like. Those of a block do not.
    like_lemma, like_label = (
        sum(map(resemble, words, (form for _, form in forms)))
        for words in ([lemma] * len(forms), [label for label, _ in forms])
    )
    labelled = is_labelled([row[0] for row in first]), is_labelled(header[1:])
    if not (
        all(labelled)
        or (
            2 * like_lemma > len(forms) > 4 * like_label
            and not any(map(resemble, header[1:], [lemma] * len(header)))
        )
    ):
        return None
    return _entries(document, number, header, lemma)


def _entries(document: Document, start: int, header: list[str], lemma: str) -> Iterator[Entry]:
    lines = list(dropwhile(lambda line: line[0] < start, document.lines()))
    heads = [_is_header(cells, header) for _, cells in lines] + [False]
    block = start
    for index, (number, cells) in enumerate(lines):
        if heads[index]:
            header, lemma, block = cells, cells[0] or lemma, number if cells[0] else block
            check_distinct([label for label in header[1:] if label], document, number)
        elif heads[index + 1] and not lines[index + 1][1][0] and sum(map(bool, cells)) == 1:
            lemma, block = "".join(cells), number
        elif any(
            form and not "".join(header[column : column + 1]) for column, form in enumerate(cells) if column
        ):
            yield Entry(Row(), number, fault="The row has a form under no heading.")
        else:
            for column, label in enumerate(header):
                if column and label:
                    tags = joined([cells[0], label]) if cells[0] else ""
                    yield Entry(
                        Row(lemma, tags, "".join(cells[column : column + 1])), number, column, (str(block),)
                    )


def _is_header(cells: list[str], first: list[str]) -> bool:
    labels = [cell for cell in cells[1:] if cell]
    return bool(labels) and (
        set(labels) <= set(first[1:]) or all(tag_likeness(cell) >= LABELS for cell in labels)
    )
