"""Lining up each prediction with its gold row."""

from morphlab.core.errors import UserError
from morphlab.data.morphology.answers.questions import same_question
from morphlab.data.morphology.answers.reading import Answer, Answers
from morphlab.data.morphology.markers import Markers, variants
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import place


def paired(gold: Answers, predicted: Answers, task: Task, markers: Markers) -> list[tuple[Answer, Answer]]:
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
        odd = next((pair for pair in pairs if not same_question(pair[0].question, pair[1].question)), None)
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
