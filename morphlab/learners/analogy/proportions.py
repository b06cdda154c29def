"""Votes for a cell that few lexemes have, from other pairs of cells whose tags differ in the same way.

If no lexeme has both GEN;SG and GEN;PL, then DAT;SG and DAT;PL still show what makes a plural.
"""

from functools import cache

import numpy as np

from morphlab.learners.analogy.tally import Offers, Sources
from morphlab.learners.analogy.words import Words
from morphlab.learners.paradigms import LEMMA, Paradigms

SOURCES = 6
DONORS = 32
CLOSE_TAGS = 4.0
"""What it adds to the logarithm of a vote that the donor's cell has all the wanted tags."""


class Proportions:
    def __init__(self, table: Paradigms, words: Words, donors: np.ndarray, pool: np.ndarray) -> None:
        self.table, self.words, self.donors, self.pool = table, words, donors, pool
        self.columns = {tags: column for column, tags in enumerate(table.tags) if column != LEMMA}
        self._pairs = cache(self._find_pairs)

    def ask(self, bundle: str, known: np.ndarray) -> tuple[Sources, Offers]:
        """`known` is (askers, columns) of words. The bundle's own column is left out."""
        own, alike = self.table.columns.get(bundle, -1), self.table.shared_tags(bundle)
        alike[own] *= own < 0
        asker, column = nearest(known, alike, SOURCES)
        columns, index = np.unique(column, return_inverse=True)
        wanted = self.table.tags_of(bundle)
        theirs, targets, rows = np.zeros((3, len(columns), DONORS), np.int32)
        closeness = np.zeros(theirs.shape, np.float32)
        for i, tags in enumerate(self.table.tags[column] for column in columns):
            donor, source, target = self._pairs(tags - wanted, wanted - tags)
            kept = np.flatnonzero((target != own) & (source != own))
            kept = kept[np.argsort(-alike[target[kept]], kind="stable")[:DONORS]]
            donor, source, target, n = donor[kept], source[kept], target[kept], len(kept)
            theirs[i, :n], targets[i, :n] = self.donors[donor, source], self.donors[donor, target]
            rows[i, :n], closeness[i, :n] = self.pool[donor], CLOSE_TAGS * (alike[target] - 1)
        words, source = self.words, known[asker, column]
        patterns = words.between(theirs, targets)
        weights = words.likeness(source, theirs[index], patterns[index], words.sides(patterns)[:, index])
        voter, slot = np.nonzero(weights > -np.inf)
        at = index[voter], slot
        return (
            Sources(asker, words.texts(source), alike[column], words.reliability(theirs, patterns)[:, index]),
            Offers(voter, patterns[at], rows[at], weights[voter, slot] + closeness[at], words.patterns),
        )

    def _find_pairs(self, lost: frozenset, gained: frozenset) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each donor that has two cells which differ so, with the columns of the two."""
        changed = (
            (column, tags - lost | gained)
            for tags, column in self.columns.items()
            if lost <= tags and gained.isdisjoint(tags)
        )
        pairs = [(column, self.columns[tags]) for column, tags in changed if tags in self.columns]
        sources, targets = np.array(pairs, np.int64).reshape(-1, 2).T
        donor, pair = np.nonzero((self.donors[:, sources] > 0) & (self.donors[:, targets] > 0))
        return donor, sources[pair], targets[pair]


def nearest(known: np.ndarray, nearness: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the askers and columns of each asker's `count` nearest known forms, if they are near at all."""
    order = np.argsort(-nearness, kind="stable")[: np.count_nonzero(nearness)]
    has = known[:, order] > 0
    asker, place = np.nonzero(has & (has.cumsum(1) <= count))
    return asker, order[place]
