"""Lining up a file of gold answers with a file of predictions, which may be empty or malformed."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.core.tags import split_tags, tidy_tags
from morphlab.data.morphology.layout import how_to_name, open_table
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import place

MAX_ANSWER = 5_000

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    line: int
    question: list[str]
    text: str

    @property
    def blank(self) -> bool:
        return not self.text and not any(self.question)


def paired_answers(
    gold_path: Path | str,
    predicted_path: Path | str,
    task: Task,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> tuple[list[str], list[str]]:
    """The gold and predicted answers of the rows that have gold. `columns` describes the gold file."""
    gold_lines = _read(gold_path, task, columns, encoding)
    gold = [answer for answer in gold_lines if not answer.blank]
    if not any(answer.text for answer in gold):
        raise UserError(f"{place(gold_path)} has no answers to score against. {how_to_name(task)}")
    predicted = _without_spacing(_read(predicted_path, task, None, encoding), gold_lines, len(gold))
    if len(predicted) != len(gold):
        raise UserError(
            f"{place(gold_path)} has {len(gold):,} rows and {place(predicted_path)} has {len(predicted):,}. "
            "Give one prediction for each gold row, in the same order."
        )
    for expected, found in zip(gold, predicted, strict=True):
        if not _same_question(expected.question, found.question):
            raise UserError(
                f"{place(predicted_path, found.line)} answers '{' '.join(found.question)}', but "
                f"{place(gold_path, expected.line)} asks '{' '.join(expected.question)}'. "
                "Give the same rows in the same order, with the prediction in the last column."
            )
        if task.name == "analysis":
            try:
                split_tags(split_analysis(expected.text)[1])
            except UserError as error:
                raise UserError(f"{place(gold_path, expected.line)}: {error}") from None
    pairs = [
        (expected.text, found.text) for expected, found in zip(gold, predicted, strict=True) if expected.text
    ]
    if unanswered := [answer.line for answer in gold if not answer.text]:
        at = place(gold_path, unanswered[0])
        log.warning("%s: The row has no answer. Such rows are not scored: %d in all.", at, len(unanswered))
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _read(path: Path | str, task: Task, columns: Sequence[str] | None, encoding: str | None) -> list[Answer]:
    table = open_table(path, task, columns, encoding, keep_blank=True)
    lines = list(table.lines)
    widths = Counter(len(cells) for _, cells in lines if any(cells))
    width = max(widths, default=1)
    fields = table.fields if width > 1 else []
    outputs = [name for name in ("analysis", *task.outputs) if name in fields]
    if task.name != "analysis":
        outputs = [name for name in outputs if name != "analysis"]
    answer = [fields.index(name) for name in outputs] or [width - 1]
    question = [fields.index(name) for name in task.inputs if name in fields] if outputs else range(width - 1)
    answers = []
    for number, cells in lines:
        if outputs and any(cells[len(fields) :]):
            raise UserError(
                f"{place(path, number)}: The row has more cells than the others. {how_to_name(task)}"
            )
        cells = cells + [""] * (width + len(fields))
        text = " ".join(cells[index] for index in answer).strip()
        if len(text) > MAX_ANSWER:
            raise UserError(
                f"{place(path, number)}: The answer is over the limit of {MAX_ANSWER:,} characters."
            )
        text = _tidy_analysis(text) if task.name == "analysis" else text
        answers.append(Answer(number, [cells[index] for index in question], text))
    return answers


def _tidy_analysis(analysis: str) -> str:
    """Mend tags that were typed in lower case or with spaces. A system's slips, such as `;;`, still count."""
    lemma, tags = split_analysis(analysis)
    if " " in tags or tags != tags.upper():
        with suppress(UserError):
            return f"{lemma} {tidy_tags(tags)}"
    return analysis


def _without_spacing(predicted: list[Answer], gold_lines: list[Answer], count: int) -> list[Answer]:
    """A blank line is an empty prediction, unless the rows suffice without it or the gold has it too."""
    filled = [answer for answer in predicted if not answer.blank]
    if len(filled) >= count:
        return filled
    spacing = {answer.line for answer in gold_lines if answer.blank}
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
    ours, theirs = ([_outline(cell) for cell in question if cell] for question in (gold, predicted))
    return ours == theirs or (len(theirs) < len(ours) and set(theirs) <= set(ours))


def _outline(cell: str) -> str:
    """What is left of an input when the ways of typing it are set aside."""
    return "".join(unicodedata.normalize("NFC", cell).upper().replace(";", " ").replace(",", " ").split())
