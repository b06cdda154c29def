"""From a form to its lemma and tags."""

import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA, Postfix, Prefix

from morphlab.api.project.grid import Place
from morphlab.api.project.guessing import known
from morphlab.api.project.live_table import State
from morphlab.data.morphology.accents import normalize
from morphlab.learners.analogy.patterns import pattern
from morphlab.learners.examples import Example

NEAREST_ROWS = 30
"""The gaps of so many lemmas are searched, those with the forms most like the word."""
MODELS = 200
"""So many forms that start or end like the word suggest lemmas that the table lacks."""
PER_LETTER = 4
"""What each letter that it shares with the word multiplies a form's vote by."""
WORTH_NAMING = 0.1
"""Of the best new lemma's votes."""
MOST = 8
"""Of near misses, and of new lemmas."""
MARKS = regex.compile(r"[\p{Mn}\p{Sk}\p{Lm}\p{N}\s]")
"""Accents, tone letters, raised letters, numbers, and spaces."""


class Analysis(NamedTuple):
    lemma: str
    tags: str
    form: str
    status: str
    """`attested`, `accepted`, `predicted`, `doubtful`, or `new` for a lemma that the table lacks."""
    place: Place | None = None


def look_up(state: State, word: str) -> tuple[list[Analysis], list[Analysis]]:
    """Return a word's readings, attested ones first, and the forms that it nearly matches.

    Those differ by marks or by one letter. A word that no cell has is read as the form of a new lemma.
    """
    word, grid = normalize(" ".join(word.split())), state.grid
    if not word or not (forms := known(grid)):
        return [], []
    bare, distances = _bare(word), dict[int, int]()
    for (row, _), form in forms:
        distances[row] = min(OSA.distance(bare, _bare(form)), distances.get(row, len(bare)))
    distances |= {row: OSA.distance(bare, _bare(grid.lemmas[row])) for row in grid.lemmas.keys() - distances}
    guesses = state.propose(grid.gaps(heapq.nsmallest(NEAREST_ROWS, distances, key=distances.__getitem__)))
    cells = [
        *((place, form, "attested") for place, form in known(grid, accepted=False)),
        *((place, form, "accepted") for place, form in known(grid, accepted=True)),
        *(
            (gap, own[0].form, own[0].status)
            for gap, own in sorted(guesses.items(), key=lambda i: -i[1][0][1])
        ),
    ]
    near = [
        Analysis(grid.lemmas[row], grid.tags[column], form, status, (row, column))
        for (row, column), form, status in cells
        if OSA.distance(bare, _bare(form), score_cutoff=1) <= 1
    ]
    exact = [one for one in near if normalize(one.form) == word]
    misses = sorted(
        (one for one in near if one not in exact),
        key=lambda one: (_bare(one.form) != bare, _flat(one.form) != _flat(word)),
    )
    return exact or list(_of_new_lemmas(state, word))[:MOST], misses[:MOST]


def _of_new_lemmas(state: State, word: str) -> Iterator[Analysis]:
    """Undo the changes that made similar forms, and keep the lemmas that give the word back."""
    fitting, learner = state.guesser.fitted()
    if learner.table.lemma_is_label:
        return
    text, lemmas = fitting.spelling.read(word), {lemma for lemma, _ in learner.table.rows}

    def likeness(one: Example) -> int:
        return Postfix.similarity(text, one.target) + Prefix.similarity(text, one.target)

    votes = Counter[tuple[str, str]]()
    for one in heapq.nlargest(MODELS, learner.table.examples, key=likeness):
        votes[pattern(one.target, one.source).apply(text), one.wanted] += PER_LETTER ** likeness(one)
    asked = [
        Example("inflection", lemma, text, wanted=cell)
        for (lemma, cell), _ in votes.most_common()
        if lemma and lemma not in lemmas
    ][: 4 * MOST]
    scores = learner.score(asked)
    worth = {one: p * votes[one.source, one.wanted] for one, p in zip(asked, scores, strict=True)}
    for one in sorted(asked, key=worth.__getitem__, reverse=True):
        if worth[one] > WORTH_NAMING * max(worth.values()):
            yield Analysis(
                fitting.spelling.spelled(one.source), fitting.tagset.spell(one.wanted), word, "new"
            )


def _bare(form: str) -> str:
    return MARKS.sub("", unicodedata.normalize("NFD", form.casefold()))


def _flat(form: str) -> str:
    """Return a form with its raised numbers on the line, as a keyboard has them."""
    return unicodedata.normalize("NFKC", form)
