"""Lining up a file of gold answers with a file of predictions, which may be empty or malformed."""

import logging
import re
import unicodedata
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.metrics import closest_golds
from morphlab.core.tags import split_tags, tidy_tags
from morphlab.data.morphology.headings import find_header, named_fields, plain_name
from morphlab.data.morphology.layout import given_fields, how_to_name, is_table, settle
from morphlab.data.morphology.markers import DOUBT, GUESS, SPREADSHEET_ERROR, USUAL, Markers, variants
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.reader import INVISIBLE
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import HEAD, Line, place, read_table

MAX_ANSWER = 5_000
GOLD = re.compile(r"(gold|expected)( \w+)*")
PREDICTION = re.compile(r"(\w+ )*(pred|predicted|predictions?|guess|output|hyp|hypothesis)( \w+)*")
REMARK = re.compile(
    r"(\w+ )*(id|no|nr|notes?|comments?|source|speaker|variety|dialect|frequency|count"
    r"|status|confidence|probability|score|tags)"
)
"""The headings of columns that say something about an answer, and are neither it nor its question."""
NUMBER = re.compile(r"-?\d+([.,]\d+)?(e[-+]\d+)?")

log = logging.getLogger(__name__)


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


class Columns(NamedTuple):
    question: list[int]
    answer: list[int]
    unknown: list[int]
    names_cells: bool


def paired_answers(
    gold_path: Path | str,
    predicted_path: Path | str,
    task: Task,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    markers: Markers = USUAL,
) -> tuple[list[str], list[str]]:
    """Return the gold that each prediction is held to, and the predictions, for the rows that have gold.

    `columns` and `markers` describe the gold file.
    """
    gold = _read(gold_path, task, given_fields(columns, task), encoding)
    forms = {row.line: _forms(row.text, task, markers) for row in gold.rows if not row.blank}
    if not any(forms.values()):
        raise UserError(f"{place(gold_path)} has no answers to score against. {how_to_name(task)}")
    predicted = _read(predicted_path, task, [], encoding, gold)
    pairs = _paired(gold, predicted, task, markers)
    if unanswered := [line for line, listed in forms.items() if not listed]:
        at = place(gold_path, unanswered[0])
        log.warning("%s: The row has no answer. Such rows are not scored: %d in all.", at, len(unanswered))
    pairs = [(expected, found) for expected, found in pairs if forms[expected.line]]
    _refuse_copied_gold(pairs, gold, predicted)
    if task.name == "analysis":
        for expected, _ in pairs:
            try:
                split_tags(split_analysis(expected.text)[1])
            except UserError as error:
                raise UserError(f"{place(gold_path, expected.line)}: {error}") from None

    cells = _cells(gold, forms)
    answers = [found.text.removeprefix(DOUBT).removeprefix(GUESS).lstrip() for _, found in pairs]
    # Rows without a prediction of their own list the other forms of a cell.
    listed = [
        (cells[row.line], forms[row.line][0], text) for (row, _), text in zip(pairs, answers, strict=True)
    ]
    listed += [(cells[line], form, "") for line in forms for form in forms[line][1:]]
    questions, golds, predictions = zip(*listed, strict=True)
    return closest_golds(questions, golds, predictions, task.name)[: len(pairs)], answers


def _read(
    path: Path | str, task: Task, given: list[str], encoding: str | None, gold: Answers | None = None
) -> Answers:
    """Read a file of gold answers, or the predictions for `gold`."""
    recogniser = partial(is_table, given=given, task=task)
    lines = list(read_table(path, encoding=encoding, is_table=recogniser, keep_blank=True))
    header = None if given else find_header([line for line in lines[:HEAD] if any(line[1])], task)
    if header:
        given = _headed_fields(header, task, PREDICTION if gold else GOLD, path)
    headings: list[str] = []
    asked = next((row.question for row in gold.rows if any(row.question)), []) if gold else []
    if not header and 0 < len(asked) <= len(task.inputs) and _follows_its_question(lines, asked):
        fields = [*task.inputs[-len(asked) :], _answer_field(task)]
        lines = [(number, cells[: len(fields)]) for number, cells in lines]
    else:
        table = settle(iter(lines), path, task, given)
        fields, headings, lines = table.fields, table.header, list(table.lines)
    width = max((len(cells) for _, cells in lines if any(cells)), default=1)
    fields = fields if width > 1 or headings else []
    at = _columns(fields, headings, width, task, path)
    rows = []
    for number, cells in lines:
        if at.answer[0] < len(fields) and any(cells[len(fields) :]):
            raise UserError(
                f"{place(path, number)}: The row has more cells than the others. {how_to_name(task)}"
            )
        cells = [_visible(cell) for cell in cells] + [""] * (width + len(fields))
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


def _columns(fields: list[str], headings: list[str], width: int, task: Task, path: Path | str) -> Columns:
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


def _answer_field(task: Task) -> str:
    return "analysis" if task.name == "analysis" else "form"


def _headed_fields(header: Line, task: Task, role: re.Pattern[str], path: Path | str) -> list[str]:
    """Name each column's field. A heading of the file's `role`, such as `prediction`, wins over `form`."""
    number, headings = header
    fields, field = named_fields(headings, task), _answer_field(task)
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


def _follows_its_question(lines: list[Line], asked: list[str]) -> bool:
    """Whether rows are as `predict` writes them: the question, then answers and their probabilities.

    Their columns need no guessing, which a system's bad or empty answers would mislead.
    """
    rows, width = [cells for _, cells in lines if any(cells)], len(asked)
    return (
        bool(rows)
        and len(rows[0]) > width
        and _outlines(rows[0][:width]) == _outlines(asked)
        and all(NUMBER.fullmatch(cell) for row in rows for cell in row[width + 1 :: 2] if cell)
    )


def _visible(cell: str) -> str:
    return cell if cell.isprintable() else " ".join(INVISIBLE.sub("", cell).split())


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


def _forms(text: str, task: Task, markers: Markers) -> list[str]:
    """The answers that a gold cell lists. One that lists several is also right as it stands."""
    if (
        not text
        or text in markers.gap + markers.none
        or text.startswith(GUESS)
        or SPREADSHEET_ERROR.fullmatch(text)
    ):
        return []
    forms = [text] if task.name == "analysis" else variants(text, markers)
    return [form for form in forms if form not in markers.gap] + [text] * (forms != [text])


def _paired(gold: Answers, predicted: Answers, task: Task, markers: Markers) -> list[tuple[Answer, Answer]]:
    """Pair a prediction with each gold row, or with each question that `predict` finds in the gold file."""
    filled = [row for row in gold.rows if not row.blank]
    existing = [row for row in filled if row.text not in markers.none]
    by_form = [one for row in existing for one in _by_form(row, task, markers)]
    spacing = {row.line for row in gold.rows if row.blank}
    mismatch = None
    for rows in filled, existing, by_form:
        found = _without_spacing(predicted.rows, spacing, len(rows))
        # Only the questions can show that rows were left out or repeated on purpose.
        if len(found) != len(rows) or (
            rows is not filled and not all(any(row.question) for row in found + rows)
        ):
            continue
        pairs = list(zip(rows, found, strict=True))
        odd = next((pair for pair in pairs if not _same_question(pair[0].question, pair[1].question)), None)
        if not odd:
            return pairs
        mismatch = mismatch or odd
    if mismatch:
        expected, given = mismatch
        raise UserError(
            f"{place(predicted.path, given.line)} answers '{' '.join(given.question)}', but "
            f"{place(gold.path, expected.line)} asks '{' '.join(expected.question)}'. "
            "Give the same rows in the same order, with the prediction in the last column."
        )
    count = len(_without_spacing(predicted.rows, spacing, len(filled)))
    raise UserError(
        f"{place(gold.path)} has {len(filled):,} rows and {place(predicted.path)} has {count:,}. "
        "Give one prediction for each gold row, in the same order."
    )


def _by_form(row: Answer, task: Task, markers: Markers) -> list[Answer]:
    """Repeat a row for each form in its cell. In analysis the form is the question, and a gap asks none."""
    if task.name != "analysis":
        return [row] * len(variants(row.text, markers))
    forms = variants("".join(row.question), markers)
    return [row._replace(question=[form]) for form in forms if form not in ("", *markers.gap, *markers.none)]


def _without_spacing(predicted: list[Answer], spacing: set[int], count: int) -> list[Answer]:
    """A blank line is an empty prediction, unless the rows suffice without it or the gold has it too."""
    filled = [answer for answer in predicted if not answer.blank]
    if len(filled) >= count:
        return filled
    for kept in (
        [answer for answer in predicted if not (answer.blank and answer.line in spacing)],
        predicted,
    ):
        if len(kept) >= count and all(answer.blank for answer in kept[count:]):
            return kept[:count]
    return predicted


def _same_question(gold: list[str], predicted: list[str]) -> bool:
    """Whether the inputs agree, as far as both files give them."""
    if gold == predicted or not any(gold) or not any(predicted):
        return True
    ours, theirs = _outlines(gold), _outlines(predicted)
    return ours == theirs or (len(theirs) < len(ours) and set(theirs) <= set(ours))


def _outlines(question: list[str]) -> list[str]:
    """What is left of each input when the ways of typing it are set aside."""
    return [re.sub(r"\w+=|[\s;,.|]", "", _composed(_visible(cell)).upper()) for cell in question if cell]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _refuse_copied_gold(pairs: list[tuple[Answer, Answer]], gold: Answers, predicted: Answers) -> None:
    """Refuse predictions that are the gold itself, if they stand beside what may be the real ones."""
    if PREDICTION.fullmatch(plain_name(predicted.heading)) or any(
        one.text != other.text for one, other in pairs
    ):
        return
    for heading in pairs[0][1].extras:
        copied = gold.path != predicted.path and heading in pairs[0][0].extras
        cells = [found.extras[heading] for _, found in pairs]
        if not copied and any(cell and not NUMBER.fullmatch(cell) for cell in cells):
            raise UserError(
                f"{place(predicted.path)}: The column '{predicted.heading}' repeats the gold, and "
                f"'{heading}' may hold the predictions. Call the one to score `prediction`."
            )


def _cells(gold: Answers, forms: dict[int, list[str]]) -> dict[int, Hashable]:
    """Name the cell of each gold line. Where a file leaves that open, each line is a cell of its own."""
    rows = [row for row in gold.rows if forms.get(row.line)]
    if not gold.names_cells:
        return {row.line: row.line for row in rows}
    cells: dict[int, Hashable] = {row.line: tuple(map(_composed, row.question)) for row in rows}
    # If most cells seem to have several forms, an unknown column may hold a feature that tells them apart.
    if len({(cells[row.line], row.text) for row in rows}) >= 1.5 * len(set(cells.values())):
        return {row.line: (cells[row.line], *row.extras.values()) for row in rows}
    return cells
