"""The questions that are worth a speaker's time."""

from typing import Any, NamedTuple, Unpack

from morphlab.api.completion.table import Reading, Table
from morphlab.core.errors import UserError
from morphlab.core.progress import Listener, reporting_to
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.doubts import worth_asking

MAX_QUESTIONS = 5000


class Question(NamedTuple):
    lemma: str
    tags: str
    guess: str
    form: str
    """Empty, for the speaker's answer."""
    confidence: float
    homonym: int | None
    """Which of the lexemes with this lemma is meant, from 1."""
    known: str
    """One of the lexeme's forms, to remind the speaker of it."""


def ask(
    table: Any, n: int = 25, *, progress: Listener | None = None, **reading: Unpack[Reading]
) -> list[Question]:
    """List up to `n` gaps whose answers would settle the most others, best first."""
    if type(n) is not int or not 1 <= n <= MAX_QUESTIONS:
        raise UserError(f"Ask for 1 to {MAX_QUESTIONS:,} questions, and not {n!r}.")
    with reporting_to(progress):
        read = Table(table, **reading)
        if not read.gaps:
            return []
        learner, gaps = Analogy.fit(read.examples()), [*map(read.example, read.gaps)]
        guesses = [best for best, *_ in learner.guesses(gaps)]
    lexemes, questions = read.sheet.lexemes, []
    for i in worth_asking(learner.table, gaps, [guess.confidence for guess in guesses], n):
        slot, (form, confidence, _) = read.gaps[i], guesses[i]
        homonym = read.sheet.homonym(slot.lexeme)
        known = next(
            (f"{other.forms[0]} ({other.tags})" for other in lexemes[slot.lexeme].values() if other.forms), ""
        )
        questions.append(Question(slot.lemma, slot.tags, read.spelled(form), "", confidence, homonym, known))
    return questions
