"""Choosing the gaps whose answers would mend the most guesses.

An answer mends its own cell, the lexeme's gaps whose forms are usually near it, and, while few lexemes have
the cell, the other gaps in its column. Each choice lowers the doubt that is left for the next.
"""

from collections.abc import Sequence

import numpy as np

from morphlab.learners.examples import Example
from morphlab.learners.paradigms import Paradigms

SHARPNESS = 4
"""How fast the help that one form gives another falls with their distance."""
UNKNOWN_NEARNESS = 0.5
MENDED = 0.6
"""The share of the doubt that the nearest possible form removes."""


def worth_asking(
    table: Paradigms, gaps: Sequence[Example], confidences: Sequence[float], count: int
) -> list[int]:
    """Return the numbers of up to `count` gaps, best first."""
    bundles = {bundle: i for i, bundle in enumerate(dict.fromkeys(gap.wanted for gap in gaps))}
    lexemes = {key: i for i, key in enumerate(dict.fromkeys((gap.source, gap.sense) for gap in gaps))}
    row, column = np.array([(lexemes[gap.source, gap.sense], bundles[gap.wanted]) for gap in gaps]).T
    own = np.array([table.columns.get(bundle, -1) for bundle in bundles])
    nearness = np.where(own >= 0, np.array([*map(table.nearness_to, bundles)])[:, own], 0)
    nearness = np.maximum(nearness, nearness.T)
    nearness[nearness == 0] = UNKNOWN_NEARNESS
    helps = (nearness / nearness.max()) ** SHARPNESS
    np.fill_diagonal(helps, 1)
    holders = np.array([len(table.holders[i]) if i >= 0 else 0 for i in own])
    doubt = np.zeros((len(lexemes), len(bundles)), np.float32)
    doubt[row, column] = 1 - np.array(confidences)
    in_lexeme, chosen = doubt @ helps, list[int]()
    for _ in range(min(count, len(gaps))):
        worth = doubt[row, column] * (in_lexeme[row, column] + (doubt.sum(0) / (1 + holders))[column])
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        r, c = row[chosen[-1]], column[chosen[-1]]
        holders[c] += 1
        doubt[r] *= 1 - MENDED * helps[c]
        doubt[:, c] *= holders[c] / (holders[c] + 1)
        doubt[r, c] = 0
        in_lexeme[r] = doubt[r] @ helps
    return chosen
