"""Whether a proposed form is made of pieces that its lexeme or its cell already has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from morphlab.learners.examples import Example
from morphlab.learners.paradigms import LEMMA, Paradigms

SAMPLED = 200
"""Of a cell's forms."""


def strangeness(
    table: Paradigms, examples: Sequence[Example], proposed: Iterable[Sequence[str]]
) -> np.ndarray:
    """Return (forms, 2): how many of a form's letter pairs and triples are new to both its lexeme and cell.

    The table's own answer to an example is left out.
    """

    @cache
    def of_cell(column: int) -> tuple[set[int], Counter[str]]:
        rows = table.holders[column][:: len(table.holders[column]) // SAMPLED + 1] if column > LEMMA else []
        return set(rows), Counter(piece for row in rows for piece in pieces_of(table.forms[row][column]))

    @lru_cache(maxsize=1 << 12)
    def of_lexeme(lemma: str, sense: str) -> Counter[str]:
        forms = [*table.known(Example("inflection", lemma, sense=sense)).values()][table.lemma_is_label :]
        return Counter(piece for form in forms for piece in pieces_of(form))

    counts = []
    for example, forms in zip(examples, proposed, strict=True):
        column = table.columns.get(example.wanted, -1)
        (rows, cell), lexeme = of_cell(column), of_lexeme(example.source, example.sense)
        answer = table.known(example).get(column)
        hidden = pieces_of(answer) if answer else frozenset()
        own = 1 + (table.row(example) in rows)
        only_hidden = {piece for piece in hidden if lexeme[piece] + cell[piece] <= own}
        for form in forms:
            pieces = pieces_of(form)
            new = [len(p) for p in pieces if not (p in lexeme or p in cell) or p in only_hidden]
            counts.append((new.count(2), new.count(3)))
    return np.log1p(np.array(counts, np.float32).reshape(-1, 2))


@lru_cache(maxsize=1 << 12)
def pieces_of(form: str) -> frozenset[str]:
    """Return a form's letter pairs and triples, with its edges as letters."""
    text = f"<{form}>"
    return frozenset([text[i : i + size] for size in (2, 3) for i in range(len(text) - size + 1)])
