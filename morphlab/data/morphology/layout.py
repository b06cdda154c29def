"""Which column of a table holds which field: by the user's setting, the header, or where the tags stand."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, zip_longest
from statistics import fmean

from morphlab.core.errors import UserError
from morphlab.data.morphology.headings import MANY, find_header, find_unknown_header, named_fields
from morphlab.data.morphology.notation import CAPITALS, is_analysis, tag_likeness
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import HEAD, Line, Origin, place, read_table

PARADIGMS = [["lemma", "tags", "form"], ["lemma", "form", "tags"]]
# The column orders of files without a header. Answers in the last column may be absent.
ORDERS = {
    "inflection": PARADIGMS,
    "completion": PARADIGMS,
    "analysis": [["form", "analysis"], *PARADIGMS],
    "reinflection": [
        ["source_tags", "source_form", "tags", "form"],
        ["source_form", "source_tags", "tags", "form"],
        *PARADIGMS,
    ],
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    fields: list[str]
    """The field in each column, as `named_fields` gives them. Empty if the columns cannot be told apart."""
    lines: Iterator[Line]
    """The rows, without the title and the header."""
    header: list[str] = field(default_factory=list)


def open_table(
    path: Origin,
    task: Task,
    columns: Sequence[str] | None,
    encoding: str | None,
    keep_blank: bool = False,
) -> Table:
    """Open a table with a row for each form. `columns` is a list of headings, or one string of them."""
    given = given_fields(columns, task)
    recogniser = partial(is_table, given=given, task=task)
    return settle(
        read_table(path, encoding=encoding, is_table=recogniser, keep_blank=keep_blank), path, task, given
    )


def given_fields(columns: Sequence[str] | None, task: Task) -> list[str]:
    return named_fields(columns.split(",") if isinstance(columns, str) else columns or [], task)


def settle(lines: Iterator[Line], path: Origin, task: Task, given: list[str]) -> Table:
    """Settle a table's layout on its first rows."""
    head = list(islice(lines, HEAD))
    filled = [line for line in head if any(line[1])]
    if not filled:
        return Table([], chain(head, lines))
    header = find_header(filled, task)
    if given:
        fields = _fitted(given, filled, task)
        header = header or find_unknown_header(filled, fields, task)
    elif header:
        fields = named_fields(header[1], task)
    else:
        fields = _guess_fields(filled, task)
        _check_guess(filled, fields, task, path)
    if repeated := [name for name in fields if name not in ("", *MANY) and fields.count(name) > 1]:
        at = place(path, (header or filled[0])[0])
        raise UserError(f"{at}: More than one column could be the {repeated[0]}. {how_to_name(task)}")
    if not header:
        return Table(fields, chain(head, lines))
    if sum(map(bool, named_fields(header[1], task))) < 2:
        log.info("%s: taken as the header.", place(path, header[0]))
    fields += [""] * (len(header[1]) - len(fields))
    return Table(fields, _without_header(header, fields, chain(head, lines), path), header[1])


def how_to_name(task: Task) -> str:
    names = ",".join(task.inputs + task.outputs)
    return (
        "Name the columns in a header row, or give their order "
        f"(data.columns=[{names}] in a run, --columns {names} in a command)."
    )


def is_table(rows: list[list[str]], given: list[str], task: Task) -> bool:
    """Whether dividing lines gave columns, rather than pieces of clauses or of `lemma tags`."""
    if given:
        return len(given) > 1
    divided = [row for row in rows if len(row) > 1]
    columns = _columns(divided)
    tagged = any(2 * sum(tag_likeness(cell) > 0 for cell in column) > len(rows) for column in columns)
    return (tagged and not _holds_analyses(columns[0])) or bool(find_header(list(enumerate(divided)), task))


def _without_header(header: Line, fields: list[str], lines: Iterator[Line], path: Origin) -> Iterator[Line]:
    for number, cells in lines:
        if number < header[0]:
            tags = dict(zip(fields, cells, strict=False)).get("tags", "")
            if tag_likeness(tags) and sum(map(bool, cells)) > 1:  # sorting moved the header down
                yield number, cells
            elif any(cells):
                log.info("%s: taken as a title, since it is above the header.", place(path, number))
        elif cells != header[1] or (len(cells) == 1 and number > header[0]):  # joined files repeat it
            yield number, cells


def _fitted(given: list[str], lines: list[Line], task: Task) -> list[str]:
    """Drop the answers' fields for a file that lacks their columns, since one setting serves all files."""
    asked = [field for field in given if field not in (*task.outputs, "analysis")]
    narrow = max(len(cells) for _, cells in lines) <= len(asked)
    return asked if narrow and given[: len(asked)] != asked else given


def _guess_fields(lines: list[Line], task: Task) -> list[str]:
    columns = _columns([cells for _, cells in lines])
    used = [index for index, column in enumerate(columns) if column]
    usual = [index for index in used if 2 * len(columns[index]) > len(lines)] or used
    # A stray cell is the fault of its own row, so the columns that most rows fill get the first try.
    spans = [list(range(used[0], last + 1)) for last in (usual[-1], used[-1])]
    trials = [(order, usual) for order in ORDERS[task.name] if len(order) == len(usual)]
    trials += [(order, span) for span in spans for order in ORDERS[task.name]]
    for order, span in trials:
        if _fits(order, [columns[index] for index in span]):
            positions = dict(zip([*span, span[-1] + 1], order, strict=False))
            return [positions.get(index, "") for index in range(max(positions) + 1)]
    return []


def _check_guess(lines: list[Line], fields: list[str], task: Task, path: Origin) -> None:
    if header := find_unknown_header(lines, fields, task):
        raise UserError(
            f"{place(path, header[0])}: '{header[1][fields.index('tags')]}' looks like a heading rather than "
            f"tags. {how_to_name(task)}"
        )
    rows = [dict(zip(fields, cells, strict=False)) for _, cells in lines]
    pairs = {(row["lemma"], row["form"]) for row in rows if row.get("lemma") and row.get("form", "")[1:]}
    lemmas, forms = {lemma for lemma, _ in pairs}, {form for _, form in pairs}
    one_ending = len({form[-2:] for form in forms}) == 1 < len({lemma[-2:] for lemma in lemmas})
    swapped = one_ending and len({row.get("tags") for row in rows}) > 2 and all(map(str.isalpha, forms))
    swapped &= len(lemmas) > len(forms) or len(forms) > 3
    if swapped or (len(lemmas) > 2 and len(lemmas) > 1.2 * len(forms) and len(pairs) == len(lemmas)):
        raise UserError(
            f"{place(path, lines[0][0])}: The first column should be the lemma, but it varies more than the "
            f"forms do. {how_to_name(task)}"
        )


def _fits(order: list[str], columns: list[list[str]]) -> bool:
    if order == ["form", "analysis"]:
        return len(columns) == 1 or (len(columns) == 2 and _holds_analyses(columns[1]))
    if len(columns) != len(order) and (len(columns), order[-1]) != (len(order) - 1, "form"):
        return False
    tags = [column for field, column in zip(order, columns, strict=False) if field.endswith("tags")]
    words = [column for field, column in zip(order, columns, strict=False) if not field.endswith("tags")]
    stands_out = min(map(_likeness, tags)) - max(map(_likeness, words)) > CAPITALS / 2
    return stands_out and not any(map(_holds_analyses, tags))


def _columns(rows: list[list[str]]) -> list[list[str]]:
    return [list(filter(None, column)) for column in zip_longest(*rows)]


def _likeness(column: list[str]) -> float:
    return fmean(map(tag_likeness, column)) if column else 0


def _holds_analyses(column: list[str]) -> bool:
    return 2 * sum(map(is_analysis, column)) > len(column)
