"""Wrong predictions grouped by lemma and by tag, with what differs from the gold answer marked."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from morphlab.core.errors import UserError
from morphlab.core.tags import split_tags
from morphlab.data.morphology.rows import TASKS, Row, Task
from morphlab.runs.report.records import Prediction, answer_fields
from morphlab.runs.report.results import Result

MAX_GROUPS = 12
MAX_EXAMPLES = 5

# A letter stays with its marks: a vowel point alone in an element is drawn on a dotted circle.
LETTER = regex.compile(r"\X")
FEATURE = regex.compile(r"[(),;]|[^(),;]+")


class Piece(NamedTuple):
    text: str
    differs: bool


class Mistake(NamedTuple):
    """A wrong answer beside its gold. Each field is apart, so that each keeps its own direction."""

    question: tuple[str, ...]
    gold: list[list[Piece]]
    predicted: list[list[Piece]]


class Group(NamedTuple):
    name: str
    wrong: int
    total: int
    examples: list[Mistake]


class Mistakes(NamedTuple):
    result: Result
    wrong: int
    by_lemma: list[Group]
    """Empty for reinflection, whose rows name no lemma."""
    by_tag: list[Group]


def find_mistakes(result: Result) -> Mistakes:
    scored = zip(result.predictions, result.row_scores, strict=True)
    wrong = [prediction for prediction, scores in scored if not scores["exact_match"]]
    by_lemma = _worst(result, wrong, lambda row: [row.lemma] if row.lemma else [])
    return Mistakes(result, len(wrong), by_lemma, _worst(result, wrong, _tags))


def _worst(result: Result, wrong: list[Prediction], names: Callable[[Row], Iterable[str]]) -> list[Group]:
    totals = Counter(chain.from_iterable(names(one.row) for one in result.predictions))
    members: dict[str, list[Prediction]] = {}
    for prediction in wrong:
        for name in names(prediction.row):
            members.setdefault(name, []).append(prediction)
    # By count alone the commonest tags would lead, and by rate alone the rarest.
    rate = len(wrong) / len(result.predictions)
    ranked = sorted(members, key=lambda name: (rate * totals[name] - len(members[name]), name))
    groups = []
    for name in ranked[:MAX_GROUPS]:
        examples = list(dict.fromkeys(members[name]))[:MAX_EXAMPLES]
        marked = [_mistake(example, TASKS[result.task]) for example in examples]
        groups.append(Group(name, len(members[name]), totals[name], marked))
    return groups


def _tags(row: Row) -> set[str]:
    try:
        return set(split_tags(row.tags))
    except UserError:
        return {row.tags}


def _mistake(prediction: Prediction, task: Task) -> Mistake:
    gold = answer_fields(prediction.gold, task.name)
    pairs = [
        mark_differences(gold[field], answer, FEATURE if field == "tags" else LETTER)
        for field, answer in answer_fields(prediction.answer, task.name).items()
    ]
    return Mistake(
        task.question(prediction.row), [ours for ours, _ in pairs], [theirs for _, theirs in pairs]
    )


def mark_differences(gold: str, answer: str, unit: regex.Pattern = LETTER) -> tuple[list[Piece], list[Piece]]:
    """Both texts cut into the pieces that they share and the pieces that they do not."""
    ours, theirs = unit.findall(gold), unit.findall(answer)
    edits = Levenshtein.opcodes(ours, theirs)
    gold_pieces = [Piece("".join(ours[e.src_start : e.src_end]), e.tag != "equal") for e in edits]
    answer_pieces = [Piece("".join(theirs[e.dest_start : e.dest_end]), e.tag != "equal") for e in edits]
    return [piece for piece in gold_pieces if piece.text], [piece for piece in answer_pieces if piece.text]
