"""Rows from a user's table. Every row is read or refused with its line; none is dropped."""

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter

from morphlab.core.errors import UserError
from morphlab.core.tags import tidy_tags
from morphlab.data.morphology.layout import how_to_name, open_table
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import TASKS, Row, Task
from morphlab.data.tables import Origin, place

MAX_TEXT = 500
CONTROL = re.compile("[\0-\x1f\x85\u2028\u2029\ud800-\udfff]")


def read_rows(
    path: Origin,
    task: Task,
    *,
    answers: bool,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    paradigms: bool = False,
) -> Iterator[Row]:
    """Stream a table's rows, which must hold the task's inputs and, if `answers`, its outputs.

    With `paradigms`, a table of lemma, tags and form is accepted for reinflection, to be paired later.
    """
    table = open_table(path, task, columns, encoding)
    fields = table.fields
    if paradigms and task.name == "reinflection" and "lemma" in fields and "source_form" not in fields:
        task = TASKS["inflection"]
    needed = task.inputs + task.outputs if answers else task.inputs
    joined = "analysis" in fields
    absent = [name for name in needed if name not in fields and not (joined and name in ("lemma", "tags"))]
    width = len(fields)
    # A field that has no column is read from an empty cell added after the last.
    pick = itemgetter(*(fields.index(name) if name in fields else width for name in Row._fields))
    required = [Row._fields.index(name) for name in needed]
    padding = [""] * (width + 1)
    for number, cells in table.lines:
        try:
            if not fields:
                raise UserError(
                    "Cannot tell which column is which. The table needs one row for each form, and not a "
                    f"grid. {how_to_name(task)}"
                )
            if absent:
                raise UserError(
                    f"{task.name.title()} needs a column for the {absent[0]}, and no heading names one. "
                    f"{how_to_name(task)}"
                )
            if len(cells) > width and any(cells[width:]):
                raise UserError(
                    f"The row has more cells than the table's {width} columns. Look for a stray tab, or a "
                    f"comma or semicolon outside quotation marks. {how_to_name(task)}"
                )
            cells = cells + padding
            lemma, tags, *rest = pick(cells)
            if joined:
                lemma, tags = split_analysis(cells[fields.index("analysis")])
            row = check_row(Row(lemma, tags, *rest))
            for index in required:
                if not row[index]:
                    raise UserError(
                        f"The row has no {Row._fields[index]}. Fill it in or delete the row. "
                        f"If the columns were misread: {how_to_name(task)}"
                    )
        except UserError as error:
            raise UserError(f"{place(path, number)}: {error}") from None
        if task.name == "analysis" and not (row.lemma and row.tags):
            row = Row(form=row.form)  # half an answer cannot be scored
        yield row


def check_row(row: Row) -> Row:
    """The row as a clean file has it: no stray spaces, and tidy tags. Refuses a row past the limits."""
    lemma, tags, form, source_tags, source_form = row
    return Row(
        _tidy_text(lemma),
        tidy_tags(tags),
        _tidy_text(form),
        source_tags and tidy_tags(source_tags),
        source_form and _tidy_text(source_form),
    )


def _tidy_text(text: str) -> str:
    text = text.strip()
    if len(text) > MAX_TEXT:
        raise UserError(
            f"'{text[:30]}...' has {len(text):,} characters, more than the limit of {MAX_TEXT}. "
            "Give one word or clause at a time."
        )
    if not text.isprintable() and CONTROL.search(text):
        raise UserError(f"{text!r} holds a line break, a tab or another control character. Remove it.")
    if text == "#NAME?":
        raise UserError("The spreadsheet took a form for a formula (#NAME?). Retype it in a text cell.")
    return re.sub(" +", " ", text) if "  " in text else text
