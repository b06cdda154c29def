"""The vote on a form. Each of the lexeme's known forms, a *source*, asks the lexemes that have both cells.

Those *donors* each offer the pattern by which their own two forms differ. A donor's vote grows with how like
the source its own form is, and with how alike the two lexemes inflect elsewhere. A source's say grows with
how well its cell predicts the wanted one among the donors, which is what finds the principal parts.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched

import numpy as np

from morphlab.core.progress import tracked
from morphlab.learners.analogy.ballots import Ballot
from morphlab.learners.analogy.kinship import Kinship
from morphlab.learners.analogy.proportions import Proportions, nearest
from morphlab.learners.analogy.tally import Offers, Sources, tally
from morphlab.learners.analogy.words import JUDGES, Words
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.stems import vowels
from morphlab.learners.paradigms import LEMMA, Paradigms

SOURCES = 6
"""A cell is asked from so many of its lexeme's forms, those that are usually most like it."""
DONORS = 96
"""At most so many vote, those that are most akin."""
RARE = 8
"""A cell that fewer lexemes have is also voted on by proportion."""
FADING = 0.7
"""That vote counts less by the number of those lexemes to this power."""
STAND_INS = 3
"""Where no donor has a form to offer, so many cells with similar tags are tried in turn."""
BLOCK = 2048
"""A table of more lexemes is taken in blocks of lemmas that end alike, so that time grows with its size."""


def vote(table: Paradigms, examples: Sequence[Example]) -> list[Ballot]:
    """Return a ballot for each example's cell. If the table has a form there, that is not looked at."""
    by_lexeme = defaultdict(list)
    for number, example in enumerate(examples):
        by_lexeme[example.source[::-1], example.sense].append(number)
    order = sorted((lemma[::-1], row) for (lemma, _), row in table.rows.items())
    blocks = defaultdict(list)
    for (ending, _), numbers in by_lexeme.items():
        blocks[min(bisect(order, (ending, -1)), len(order) - 1) // BLOCK].append(numbers)
    ballots: dict[int, Ballot] = {}
    for block, lexemes in blocks.items():
        near = order[max(0, block * BLOCK - BLOCK // 2) : (block + 1) * BLOCK + BLOCK // 2]
        pool = sorted({row for _, row in near}.union(*(rows[:JUDGES] for rows in table.holders)))
        for askers in batched(lexemes, 2 * BLOCK):
            poll = Poll(table, pool, [examples[numbers[0]] for numbers in askers])
            wanted = defaultdict(list)
            for asker, numbers in enumerate(askers):
                for number in numbers:
                    wanted[examples[number].wanted].append((number, asker))
            for bundle, asked in tracked(wanted.items(), "Comparing", len(wanted)):
                numbers, asking = np.array(asked).T
                ballots.update(zip(numbers.tolist(), poll.ballots(bundle, asking), strict=True))
    return [ballots[number] for number in range(len(examples))]


class Poll:
    """Some lexemes that ask, and a pool of donors, as arrays of numbered words."""

    def __init__(self, table: Paradigms, pool: list[int], askers: Sequence[Example]) -> None:
        self.table, self.pool, self.own = table, np.array(pool), np.array([*map(table.row, askers)])
        lexemes, numbers = [table.forms[row] for row in pool] + [*map(table.known, askers)], {"": 0}
        grid = np.zeros((len(lexemes), len(table.columns)), np.int32)
        for row, forms in zip(grid, lexemes, strict=True):
            row[list(forms)] = [numbers.setdefault(form, len(numbers)) for form in forms.values()]
        self.donors, self.askers = grid[: len(pool)], grid[len(pool) :]
        sample = (
            form for forms in table.forms[:: len(table.forms) // 300 + 1] for form in [*forms.values()][:3]
        )
        self.words = Words(list(numbers), vowels(sample))
        self.kinship = Kinship(table, self.words, self.donors, self.askers)
        self.proportions = Proportions(table, self.words, self.donors, self.pool)

    def ballots(self, bundle: str, askers: np.ndarray) -> list[Ballot]:
        """Where a stand-in is asked, the lexeme's form with the most similar tags is proposed too."""
        own, ballots = self.table.columns.get(bundle, -1), dict[int, Ballot]()
        waiting = borrowing = np.arange(len(askers))
        for column in self._columns(bundle):
            found = tally(*self._ask(column, askers[waiting], own), len(waiting), column != own)
            ballots.update(zip(waiting.tolist(), found, strict=True))
            waiting = waiting[[not ballot.forms for ballot in found]]
            borrowing = waiting if column == own else borrowing
            if not len(waiting):
                break
        if len(borrowing):
            known, alike = self.askers[askers[borrowing]], self.table.shared_tags(bundle) + 1
            nearest = (alike * (known > 0) * (np.arange(len(alike)) != own)).argmax(1)
            for number, word in zip(borrowing.tolist(), known[np.arange(len(known)), nearest], strict=True):
                ballots[number] = ballots[number].with_forms([self.words.words[word]])
        if (holders := len(self.table.holders[own]) if own >= 0 else 0) >= RARE:
            return list(ballots.values())
        others = tally(*self.proportions.ask(bundle, self.askers[askers]), len(askers), False)
        return [
            own.seconded(other, (1 + holders) ** -FADING)
            for own, other in zip(ballots.values(), others, strict=True)
        ]

    def _columns(self, bundle: str) -> Iterator[int]:
        """Yield the bundle's own column, and then its stand-ins."""
        if (own := self.table.columns.get(bundle, -1)) >= 0:
            yield own
        ranked = np.lexsort(([*map(len, self.table.holders)], self.table.shared_tags(bundle)))[::-1]
        yield from ranked[(ranked != own) & (ranked != LEMMA)][:STAND_INS].tolist()

    def _ask(self, column: int, askers: np.ndarray, hidden: int) -> tuple[Sources, Offers]:
        words, known, holders = self.words, self.askers[askers], np.flatnonzero(self.donors[:, column])
        nearness = self.table.nearness(column)
        preference = np.where(np.arange(len(nearness)) == hidden, 0, nearness)
        preference[LEMMA] += not self.table.lemma_is_label
        asker, own = nearest(known, preference, SOURCES)
        source, (columns, index) = known[asker, own], np.unique(own, return_inverse=True)
        theirs = self.donors[np.ix_(holders, columns)].T
        patterns = words.between(theirs, self.donors[holders, column])

        kinship = self.kinship.outside(hidden, askers, holders)
        kinship[self.own[askers, None] == self.pool[holders]] = -np.inf
        donors = np.broadcast_to(np.arange(len(holders)), kinship.shape)
        if len(holders) > DONORS:
            endings = words.shared_ending(known[:, [LEMMA]], self.donors[holders, LEMMA])
            donors = np.argpartition(-kinship - endings, DONORS)[:, :DONORS]
            kinship = np.take_along_axis(kinship, donors, 1)
        at = index[:, None], donors[asker]
        offered = patterns[at]
        weights = (
            words.likeness(source, theirs[at], offered, words.sides(patterns)[:, index]) + kinship[asker]
        )
        fit = np.nonzero(weights > -np.inf)
        return (
            Sources(asker, words.texts(source), nearness[own], words.reliability(theirs, patterns)[:, index]),
            Offers(fit[0], offered[fit], self.pool[holders[at[1][fit]]], weights[fit], words.patterns),
        )
