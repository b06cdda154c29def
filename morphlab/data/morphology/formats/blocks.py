"""Blocks as grammars print them: persons by tenses, with the lemma in the corner or on a line of its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field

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
)
from morphlab.data.morphology.notation import LABELS, tag_likeness
from morphlab.data.morphology.rows import Row
from morphlab.data.tables import Line

NO_LEMMA = "The block has no lemma. Write it in the top left corner, or on the line above."


@dataclass
class Block:
    header: Header
    lemma: str
    line: int
    """Where the lemma stands, which tells homonyms apart."""
    body: list[Line] = field(default_factory=list)

    def forms(self) -> list[tuple[str, str]]:
        """Each form with the label of its row."""
        corner, columns = self.header.corner, self.header.columns
        return [(row[corner], row[i]) for _, row in self.body for i in columns if is_form(row[i])]


def read_blocks(document: Document) -> Iterator[Entry] | None:
    if not (found := first_header(document)):
        return None
    header, lines = found
    corner, columns = header.headings[header.corner], header.columns
    headings = [header.headings[i] for i in columns]
    if heads_lemmas(corner) or is_about(corner) or any(field_of(one) == "lemma" for one in header.headings):
        return None
    block = next((block for block in _blocks(lines, header, []) if block.forms()), None)
    if not block or any(is_labelled(row[i] for _, row in block.body) for i in block.header.columns):
        return None
    forms, labels = block.forms(), [row[header.corner] for _, row in block.body]
    labelled = is_labelled(headings) and is_labelled(labels)
    # The rows of a grid begin with lemmas, which the forms are like. Those of a block do not.
    stems = [block.lemma, *[forms[0][1]] * labelled]
    of_one_stem = (
        max(likeness((stem, form) for _, form in forms) for stem in stems) > 0.5
        and likeness(forms) < 0.25
        and not likeness((block.lemma, heading) for heading in headings if not tag_likeness(heading))
    )
    is_block = (block.lemma and of_one_stem) or (labelled and is_labelled(labels, LABELS))
    return _entries(document, header) if is_block else None


def _entries(document: Document, first: Header) -> Iterator[Entry]:
    lines, captions = padded(document.lines()), list[Line]()
    for block in _blocks(lines, header_at(lines, first.start, first.corner), captions):
        headings = block.header.headings
        check_distinct((headings[i] for i in block.header.columns), document, lines[block.header.start][0])
        document.ignored = list(dict.fromkeys([*document.ignored, *filter(is_about, headings)]))
        yield from _block(block)
    report_captions(document, captions)


def _block(block: Block) -> Iterator[Entry]:
    stub, columns, headings = block.header.stub, block.header.columns, list(block.header.headings)
    unheaded = [i for i, heading in enumerate(headings) if not heading and i not in stub]
    headings[stub[0]], seen = block.lemma, dict[str, int]()
    if not block.lemma:
        yield from (Entry(Row(), number, fault=NO_LEMMA) for number, _ in block.body[:1])
        return
    rows = row_labels((row for _, row in block.body), stub)
    for (number, row), labels in zip(block.body, rows, strict=True):
        own, crossing = [*labels.values()], Crossing(headings, labels, {})
        if stray := [row[i] for i in unheaded if row[i]]:
            yield Entry(Row(), number, fault=f"'{stray[0]}' is under no heading. Add one.")
        elif (name := joined(own)) and seen.setdefault(name, number) != number:
            fault = f"The block of {block.lemma} has '{name}' on line {seen[name]} too. Tell the two apart."
            yield Entry(Row(), number, fault=fault)
        else:
            for i in columns:
                found = Row(block.lemma, joined([*own, headings[i]]) if name else "", row[i])
                yield Entry(found, number, i, (str(block.line),), crossing=crossing)


def _blocks(lines: list[Line], first: Header, captions: list[Line]) -> Iterator[Block]:
    """Divide lines into blocks, and add to `captions` those that belong to none."""
    corner, known = first.corner, {cell for cell in lines[first.start][1][first.corner + 1 :] if cell}
    heads = [index >= first.start and _is_header(row, corner, known) for index, (_, row) in enumerate(lines)]
    labels = {row[corner] for _, row in lines[first.end :] if any(row[corner + 1 :])}
    block, index = Block(first, "", 0), 0
    while index < len(lines):
        number, row = lines[index]
        text, below = row[corner], lines[index + 1][1] if index + 1 < len(lines) else []
        is_lone, is_apart = sum(map(bool, row)) == 1, index == 0 or lines[index - 1][0] < number - 1
        is_label = (is_lone and text in labels) or (tag_likeness(text) >= LABELS and not is_apart)
        above_header = bool(below) and heads[index + 1] and not _lemma_in(below[corner])
        if heads[index]:
            header = header_at(lines, index, corner)
            yield block
            own = _lemma_in(header.headings[corner])
            block, index = Block(header, own or block.lemma, number if own else block.line), header.end
            continue
        if is_lone and is_rule(text):
            captions.append(lines[index])
        elif text and (
            (above_header and (index < first.start or is_apart or (is_lone and not is_label)))
            or (is_lone and not is_label and index > first.start and _starts(block, text, below))
        ):
            yield block
            block = Block(block.header, text, number)
        elif index < first.start or (is_lone and not is_label and is_apart):
            captions.append(lines[index])
        else:
            block.body.append(lines[index])
        index += 1
    yield block


def _starts(block: Block, lemma: str, below: list[str]) -> bool:
    """Whether a line with one cell names the next lemma under the same header."""
    if not below:
        return False
    corner, columns = block.header.corner, block.header.columns
    is_new = below[corner] == block.body[0][1][corner] if block.body else not block.lemma
    old, new = (likeness((word, below[i]) for i in columns) for word in (block.lemma, lemma))
    return (is_new and new >= old) or (new > max(old, 0.5) and below[corner] != lemma)


def _lemma_in(corner: str) -> str:
    return "" if heads_tags(corner) or heads_tags(corner.partition("/")[0]) else corner


def _is_header(row: list[str], corner: int, known: set[str]) -> bool:
    labels = [cell for cell in row[corner + 1 :] if cell]
    if not labels or set(labels) <= known:
        return bool(labels)
    # Some words, such as `sing`, look like tags in lower case.
    tags = [cell for cell in labels if not is_about(cell)]
    surely = any(not cell.islower() for cell in tags) or tag_likeness(row[corner]) < LABELS
    return bool(tags) and surely and all(cell in known or tag_likeness(cell) >= LABELS for cell in tags)
