"""How alike two lexemes inflect: in how many cells they make the same change, from a cell that most have."""

import numpy as np

from morphlab.learners.analogy.words import Words
from morphlab.learners.paradigms import LEMMA, Paradigms

ANCHORS = 8
"""A lexeme is compared from the first that it has of so many best-filled columns."""
ALIKE = 1.2
"""The weight of the cells that agree, beside those that differ."""


class Kinship:
    def __init__(self, table: Paradigms, words: Words, donors: np.ndarray, askers: np.ndarray) -> None:
        """`donors` and `askers` are (lexemes, columns) of words."""
        counts = np.array([*map(len, table.holders)])
        counts[LEMMA] *= not table.lemma_is_label
        fullest = np.argsort(-counts, kind="stable")[:ANCHORS]
        self.anchors, self.anchor = np.unique(
            fullest[(askers[:, fullest] > 0).argmax(1)], return_inverse=True
        )
        self.theirs = np.stack([words.between(donors[:, anchor], donors.T) for anchor in self.anchors])
        """(anchors, columns, donors) of patterns."""
        own_anchor = np.arange(len(askers)), self.anchors[self.anchor]
        self.own = words.between(askers[own_anchor][:, None], askers)
        self.own[own_anchor] = self.own[:, LEMMA] = 0
        self.alike, self.both = np.zeros((2, len(askers), len(donors)), np.int16)
        for asker, own in enumerate(self.own):
            theirs = self.theirs[self.anchor[asker], own > 0]
            self.alike[asker], self.both[asker] = (theirs == own[own > 0, None]).sum(0), (theirs > 0).sum(0)

    def outside(self, column: int, askers: np.ndarray, donors: np.ndarray) -> np.ndarray:
        """Return (askers, donors): what it adds to a vote's logarithm, leaving out a column unless -1."""
        pairs, anchor = np.ix_(askers, donors), self.anchor[askers]
        alike, both = self.alike[pairs], self.both[pairs]
        if column >= 0 and (own := self.own[askers, column, None]).any():
            theirs = self.theirs[:, column, donors][anchor] * (own > 0)
            alike, both = alike - ((theirs == own) & (own > 0)), both - (theirs > 0)
        alike, differ = alike.astype(np.float32), (both - alike).astype(np.float32)
        kinship = ALIKE * np.log1p(alike) - np.log1p(differ) - differ / (both + 1)
        return kinship * (self.anchors[anchor] != column)[:, None]
