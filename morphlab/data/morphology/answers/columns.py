"""Which columns of a file of answers hold the question, and which the answer."""

import re
from pathlib import Path
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.data.morphology.headings import named_fields, plain_name
from morphlab.data.morphology.layout import how_to_name
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import Line, place

GOLD = re.compile(r"(gold|expected)( \w+)*")
PREDICTION = re.compile(r"(\w+ )*(pred|predicted|predictions?|guess|output|hyp|hypothesis)( \w+)*")
REMARK = re.compile(
    r"(\w+ )*(id|no|nr|notes?|comments?|source|speaker|variety|dialect|frequency|count"
    r"|status|confidence|probability|score|tags)"
)
"""The headings of columns that say something about an answer, and are neither it nor its question."""


class Columns(NamedTuple):
    question: list[int]
    answer: list[int]
    unknown: list[int]
    names_cells: bool


def find_columns(fields: list[str], headings: list[str], width: int, task: Task, path: Path | str) -> Columns:
    """Find the question and the answer. Where no field is the answer, the last column is."""
    outputs = ["analysis"] if task.name == "analysis" and "analysis" in fields else task.outputs
    by_lemma = task.name == "reinflection" and "source_form" not in fields
    question = [
        fields.index(name) for name in (("lemma", "tags") if by_lemma else task.inputs) if name in fields
    ]
    unknown = [
        column
        for column, name in enumerate(map(plain_name, headings))
        if not fields[column] and not any(kind.fullmatch(name) for kind in (REMARK, GOLD, PREDICTION))
    ]
    names_cells = bool({"lemma", "source_form"} & set(fields) and {"tags", "feature"} & set(fields))
    if answer := [fields.index(name) for name in outputs if name in fields]:
        return Columns(question, answer, unknown, names_cells)
    if len(headings) < 2:
        return Columns(list(range(width - 1)), [width - 1], [], width > 2)
    last = len(headings) - 1
    if fields[last] or len(unknown) > 1:
        raise UserError(f"{place(path)}: No heading says which column has the answers. {how_to_name(task)}")
    return Columns(question, unknown or [last], [], names_cells)


def answer_field(task: Task) -> str:
    return "analysis" if task.name == "analysis" else "form"


def headed_fields(header: Line, task: Task, role: re.Pattern[str], path: Path | str) -> list[str]:
    """Name each column's field. A heading of the file's `role`, such as `prediction`, wins over `form`."""
    number, headings = header
    fields, field = named_fields(headings, task), answer_field(task)
    names = [plain_name(heading) for heading in headings]
    if task.name == "analysis":  # `predicted lemma` beside `predicted tags`
        halves = [re.sub(r" (lemma|tags)$", "", name) for name in names]
        own = {
            name.split()[-1]: i
            for i, name in enumerate(names)
            if name != halves[i] and role.fullmatch(halves[i])
        }
        if len(own) == 2:
            placed = {column: name for name, column in own.items()}
            return [placed.get(column, name * (name == "form")) for column, name in enumerate(fields)]
    other = GOLD if role is PREDICTION else PREDICTION
    possible = [i for i, name in enumerate(names) if not REMARK.fullmatch(name) or task.name == "analysis"]
    chosen = [i for i in possible if role.fullmatch(names[i])] or [
        i
        for i in possible
        if (fields[i] == field or names[i].rstrip("0123456789 ") == field) and not other.fullmatch(names[i])
    ]
    if len(chosen) > 1:
        listed = " and ".join(repr(headings[i]) for i in chosen)
        raise UserError(
            f"{place(path, number)}: The columns {listed} could each hold the answers. "
            f"Call only the one to score `{'gold' if role is GOLD else 'prediction'}`."
        )
    if not chosen:
        return fields
    outputs = {field, *task.outputs} | ({"feature"} if task.name == "analysis" else set())
    return [field if i in chosen else "" if name in outputs else name for i, name in enumerate(fields)]
