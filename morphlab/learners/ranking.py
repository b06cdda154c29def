"""Turning the evidence for each proposed form into the chance that it is right.

The model is a softmax over a cell's forms and "none of these". Its weights start from ones that suit most
languages, and move as far as the table's own hidden forms give reason to.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from morphlab.learners.learner import DOUBTFUL_BELOW

NEWTON_STEPS = 5
FOLDS = 4


class Usual(NamedTuple):
    """The weights that suit most languages."""

    weights: tuple[float, ...]
    firmness: float
    """What it costs to move one of them."""


class Record(NamedTuple):
    """How a learner did on forms that were hidden from it."""

    hidden: int = 0
    right: int = 0
    sure: int = 0
    """The answers that were not doubtful."""
    sure_and_right: int = 0

    def __str__(self) -> str:
        if not self.hidden:
            return "The table is too small to measure how often the guesses are right."
        text = f"Of {self.hidden:,} known forms that were hidden, {self.right / self.hidden:.0%} were guessed"
        if not self.sure:
            return f"{text} right. All those guesses were doubtful."
        share = self.sure_and_right / self.sure
        return f"{text} right, and {share:.0%} of the {self.sure:,} guesses that were not doubtful."


class Choices(NamedTuple):
    """The forms proposed for some cells, one cell after another."""

    evidence: np.ndarray
    """(forms, features)"""
    cell: np.ndarray
    """The number of each form's cell."""
    bare: np.ndarray
    """For each cell, whether its lemma was all there was to go on. Such cells have their own weights."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        starts = np.cumsum([0, *(len(part.bare) for part in parts)])
        moved = (part._replace(cell=part.cell + start) for part, start in zip(parts, starts, strict=False))
        return cls(*map(np.concatenate, zip(*moved, strict=True)))

    def chances(self, weights: np.ndarray) -> np.ndarray:
        """Return each form's chance. `weights` is (2, features), and its second row is for bare lemmas."""
        return _chances(np.where(self.bare[self.cell], *(self.evidence @ weights.T).T[::-1]), self.cell)

    def leaders(self, chances: np.ndarray) -> np.ndarray:
        """Return the number of each cell's likeliest form."""
        order = np.lexsort((-chances, self.cell))
        return order[np.diff(self.cell[order], prepend=-1) > 0]

    def fit(self, right: np.ndarray, usual: Usual, cells: np.ndarray | bool = True) -> np.ndarray:
        """Return the weights that best pick the `right` forms, in some `cells` or all."""
        weights = [np.array(usual.weights)]
        for chosen in (cells & ~self.bare, cells & self.bare):
            forms = chosen[self.cell]
            weights.append(
                _fitted(self.evidence[forms], self.cell[forms], right[forms], weights[0], usual.firmness)
            )
        return np.array(weights[1:])

    def record(
        self, right: np.ndarray, usual: Usual, rate: Callable[[Self, np.ndarray], np.ndarray]
    ) -> Record:
        """Measure the ranking, each part of the cells with weights that were fitted to the others.

        `rate` gives the forms' chances from such weights.
        Bare lemmas count only if most cells have no more, since few of a table's gaps are of that kind.
        """
        folds, chances = np.arange(len(self.bare)) % FOLDS, np.zeros(len(right))
        for fold in range(FOLDS):
            own = folds[self.cell] == fold
            chances[own] = rate(self, self.fit(right, usual, folds != fold))[own]
        best, counted = self.leaders(chances), ~self.bare | (self.bare.mean() > 0.5)
        best = best[counted[self.cell[best]]]
        sure = chances[best] >= DOUBTFUL_BELOW
        return Record(
            int(counted.sum()), int(right[best].sum()), int(sure.sum()), int(right[best][sure].sum())
        )


def _chances(logits: np.ndarray, cell: np.ndarray) -> np.ndarray:
    odds = np.exp(logits.clip(-60, 60))
    return odds / (1 + np.bincount(cell, odds)[cell])


def _fitted(
    x: np.ndarray, cell: np.ndarray, right: np.ndarray, usual: np.ndarray, firmness: float
) -> np.ndarray:
    """Maximise the penalised likelihood by Newton's method."""
    wanted, weights = right / np.bincount(cell, right).clip(1)[cell], usual

    def loss(weights: np.ndarray) -> float:
        logits, penalty = (x @ weights).clip(-60, 60), firmness / 2 * ((weights - usual) ** 2).sum()
        return np.log1p(np.bincount(cell, np.exp(logits))).sum() - wanted @ logits + penalty

    for _ in range(NEWTON_STEPS * bool(len(x))):
        chances = _chances(x @ weights, cell)
        means = np.stack([np.bincount(cell, column) for column in x.T * chances], 1)
        curvature = (x.T * chances) @ x - means.T @ means + firmness * np.eye(len(weights))
        step = np.linalg.solve(curvature, x.T @ (wanted - chances) - firmness * (weights - usual))
        weights = min((weights + step * size for size in (1, 0.3, 0.05, 0)), key=loss)
    return weights
