"""Reading a file of gold answers or of predictions, which may be empty or malformed."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.tags import tidy_tags
from morphlab.data.morphology.answers.columns import (
    GOLD,
    PREDICTION,
    answer_field,
    find_columns,
    headed_fields,
)
from morphlab.data.morphology.answers.questions import outlines, visible
from morphlab.data.morphology.headings import find_header
from morphlab.data.morphology.layout import how_to_name, is_table, settle
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import HEAD, Line, place, read_table

MAX_ANSWER = 5_000
NUMBER = re.compile(r"-?\d+([.,]\d+)?(e[-+]\d+)?")


class Answer(NamedTuple):
    line: int
    question: list[str]
    text: str
    extras: dict[str, str]
    """By heading, the cells of unknown columns."""

    @property
    def blank(self) -> bool:
        return not self.text and not any(self.question)


class Answers(NamedTuple):
    path: Path | str
    rows: list[Answer]
    heading: str
    """That of the answers' column, if the file has a header."""
    names_cells: bool
    """Whether the questions give both the lexeme and its tags."""


def read_answers(
    path: Path | str, task: Task, given: list[str], encoding: str | None, gold: Answers | None = None
) -> Answers:
    """Read a file of gold answers, or the predictions for `gold`."""
    recogniser = partial(is_table, given=given, task=task)
    lines = list(read_table(path, encoding=encoding, is_table=recogniser, keep_blank=True))
    header = None if given else find_header([line for line in lines[:HEAD] if any(line[1])], task)
    if header:
        given = headed_fields(header, task, PREDICTION if gold else GOLD, path)
    headings: list[str] = []
    asked = next((row.question for row in gold.rows if any(row.question)), []) if gold else []
    if not header and 0 < len(asked) <= len(task.inputs) and _follows_its_question(lines, asked):
        fields = [*task.inputs[-len(asked) :], answer_field(task)]
        lines = [(number, cells[: len(fields)]) for number, cells in lines]
    else:
        table = settle(iter(lines), path, task, given)
        fields, headings, lines = table.fields, table.header, list(table.lines)
    width = max((len(cells) for _, cells in lines if any(cells)), default=1)
    fields = fields if width > 1 or headings else []
    at = find_columns(fields, headings, width, task, path)
    rows = []
    for number, cells in lines:
        if at.answer[0] < len(fields) and any(cells[len(fields) :]):
            raise UserError(
                f"{place(path, number)}: The row has more cells than the others. {how_to_name(task)}"
            )
        cells = [visible(cell) for cell in cells] + [""] * (width + len(fields))
        question, answer = [cells[index] for index in at.question], [cells[index] for index in at.answer]
        if features := [cell for cell, name in zip(cells, fields, strict=False) if name == "feature"]:
            tagged = answer if task.name == "analysis" else question
            tags = tagged.pop() if {"tags", "analysis"} & set(fields) else ""
            tagged.append(_with_features(tags, features))
        text = " ".join(answer).strip()
        if len(text) > MAX_ANSWER:
            raise UserError(
                f"{place(path, number)}: The answer is over the limit of {MAX_ANSWER:,} characters."
            )
        if not gold and "status" in fields and cells[fields.index("status")] in ("predicted", "doubtful"):
            text = ""
        text = _tidy_analysis(text) if task.name == "analysis" else text
        rows.append(Answer(number, question, text, {headings[index]: cells[index] for index in at.unknown}))
    return Answers(path, rows, "".join(headings[at.answer[0] :][:1]), at.names_cells)


def _follows_its_question(lines: list[Line], asked: list[str]) -> bool:
    """Whether rows are as `predict` writes them: the question, then answers and their probabilities.

    Their columns need no guessing, which a system's bad or empty answers would mislead.
    """
    rows, width = [cells for _, cells in lines if any(cells)], len(asked)
    return (
        bool(rows)
        and len(rows[0]) > width
        and outlines(rows[0][:width]) == outlines(asked)
        and all(NUMBER.fullmatch(cell) for row in rows for cell in row[width + 1 :: 2] if cell)
    )


def _with_features(tags: str, features: list[str]) -> str:
    present = re.findall(r"\w+", tags.upper())
    values = [value for value in features if value.strip("-–—_") and value.upper() not in present]
    return ";".join(filter(None, [tags, *values]))


def _tidy_analysis(analysis: str) -> str:
    """Mend tags that were typed in lower case or with spaces. A system's slips, such as `;;`, still count."""
    lemma, tags = split_analysis(analysis)
    if " " in tags or tags != tags.upper():
        with suppress(UserError):
            return f"{lemma} {tidy_tags(tags)}"
    return analysis
