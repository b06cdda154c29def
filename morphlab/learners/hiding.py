"""Hiding some of a table's forms, to find out how far its guesses can be trusted."""

from collections.abc import Iterator
from random import Random

from morphlab.data.morphology.word_classes import WordClasses
from morphlab.learners.examples import Example
from morphlab.learners.paradigms import LEMMA, Paradigms

MOST = 600
"""Forms that are hidden at a time."""
SHARE = 0.12
"""Of the table's forms, at most."""
OF_A_LEXEME = 0.2
"""Of a lexeme's forms, at most, unless that is less than one."""
WHOLE = 0.04
"""The share of the lexemes that are hidden whole, to stand in for new lemmas."""
OF_A_WHOLE_LEXEME = 8
"""So many of their forms are asked for."""


def hide(table: Paradigms, seed: int) -> Iterator[tuple[list[Example], list[Example]]]:
    """Yield the examples that are left, and the hidden ones to ask for. No form is asked for twice.

    The hidden forms should be as hard as the gaps, so lexemes with more gaps give more.
    """
    random, bundles, lexemes = Random(seed), list(table.columns), list(table.rows)
    known = [[bundles[column] for column in forms if column != LEMMA] for forms in table.forms]
    classes, waiting = WordClasses(bundles[1:], dict(enumerate(known))), [set(cells) for cells in known]
    room = min(MOST, round(SHARE * sum(map(len, known))))
    while room:
        rows = [row for row in random.sample(range(len(known)), min(len(known), 2 * MOST)) if waiting[row]]
        count = min(round(WHOLE * len(rows)), MOST // 4 // OF_A_WHOLE_LEXEME)
        rows[: 2 * count] = sorted(rows[: 2 * count], key=lambda row: len(known[row]))  # these cost less
        asked = [
            (row, cell) for row in rows[:count] for cell in _some(waiting[row], OF_A_WHOLE_LEXEME, random)
        ]
        drawn = []
        for row in rows[count:]:
            gaps = len(classes.paradigm(known[row])) - len(known[row])
            cells = _some(waiting[row], max(1, int(OF_A_LEXEME * len(known[row]))), random)
            drawn += [(random.expovariate((gaps + 0.1) / len(cells)), row, cell) for cell in cells]
        asked += [(row, cell) for _, row, cell in sorted(drawn)[:room]]
        gone = {*asked, *((row, cell) for row in rows[:count] for cell in known[row])}
        left = [example for example in table.examples if (table.row(example), example.wanted) not in gone]
        if not (asked and left):
            return
        for row, cell in asked:
            waiting[row].remove(cell)
        yield (
            left,
            [
                Example("inflection", lexemes[row][0], wanted=cell, sense=lexemes[row][1])
                for row, cell in asked
            ],
        )


def _some(cells: set[str], count: int, random: Random) -> list[str]:
    return random.sample(sorted(cells), min(count, len(cells)))
