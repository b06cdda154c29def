"""The gold answer that each prediction is held to."""

import logging
from collections.abc import Hashable, Sequence
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.core.metrics import closest_golds
from morphlab.core.tags import split_tags
from morphlab.data.morphology.answers.columns import PREDICTION
from morphlab.data.morphology.answers.pairing import paired
from morphlab.data.morphology.answers.questions import composed
from morphlab.data.morphology.answers.reading import NUMBER, Answer, Answers, read_answers
from morphlab.data.morphology.headings import plain_name
from morphlab.data.morphology.layout import given_fields, how_to_name
from morphlab.data.morphology.markers import DOUBT, GUESS, SPREADSHEET_ERROR, USUAL, Markers, variants
from morphlab.data.morphology.notation import split_analysis
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import place

log = logging.getLogger(__name__)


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
    gold = read_answers(gold_path, task, given_fields(columns, task), encoding)
    forms = {row.line: _forms(row.text, task, markers) for row in gold.rows if not row.blank}
    if not any(forms.values()):
        raise UserError(f"{place(gold_path)} has no answers to score against. {how_to_name(task)}")
    predicted = read_answers(predicted_path, task, [], encoding, gold)
    pairs = paired(gold, predicted, task, markers)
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
    cells: dict[int, Hashable] = {row.line: tuple(map(composed, row.question)) for row in rows}
    # If most cells seem to have several forms, an unknown column may hold a feature that tells them apart.
    if len({(cells[row.line], row.text) for row in rows}) >= 1.5 * len(set(cells.values())):
        return {row.line: (cells[row.line], *row.extras.values()) for row in rows}
    return cells
