"""The baseline: a word is as likely as its counts after the left neighbour and before the right one."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from morphlab.core.progress import tracked
from morphlab.data.frames.frame import Frame
from morphlab.data.frames.slot import Slot
from morphlab.fillers.counts.affixes import LetterModel
from morphlab.fillers.counts.concordance import Concordance, Pattern
from morphlab.fillers.counts.lexicon import NEW, RESERVED, UNIT, key, window
from morphlab.fillers.filler import Fill, distinct

log = logging.getLogger(__name__)

BIGRAMS = (Pattern(((-1, "word"),)), Pattern(((1, "word"),)))
MODELS = 50
"""How many of a frame's best words are given its affixes, when no word of the corpus has them."""


class Counts:
    def __init__(self, concordance: Concordance) -> None:
        self.concordance, self.lexicon = concordance, concordance.lexicon

    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        count, proposed = min(count, int(self.lexicon.is_word.sum())), []
        for frame, scores in zip(frames, tracked(self.weigh(frames), "Filling", len(frames)), strict=True):
            chosen = best(scores, count)
            proposed.append(list(map(Fill, self.lexicon.spell(chosen, frame), scores[chosen].tolist())))
        return proposed

    def complete(self, slots: Sequence[Slot], count: int) -> list[list[Fill]]:
        """Propose the corpus's words that have each slot's affixes, or coin some if there are none."""
        weighed, completed, lacking = self.weigh([slot.frame for slot in slots]), [], []
        for slot, scores in zip(slots, tracked(weighed, "Filling", len(slots)), strict=True):
            fitting = self.lexicon.fitting(slot)
            chosen = fitting[np.argsort(-scores[fitting], kind="stable")[:count]]
            fills = list(map(Fill, self.lexicon.spell(chosen, slot.frame), scores[chosen].tolist()))
            completed.append(fills or distinct(self._coin(slot, scores), count))
            lacking += [] if fills else [slot.around("___")]
        if forms := list(dict.fromkeys(lacking)):
            log.warning(
                "The corpus has no word of the form %s. Those proposed are coined, and may not exist.",
                ", ".join(forms[:5]) + (f" or {len(forms) - 5} more" if len(forms) > 5 else ""),
            )
        return completed

    def score(self, frame: Frame, words: Sequence[str]) -> list[float]:
        """Return each word's log probability, or minus infinity for one without letters.

        A phrase scores the sum of its words, each with the others in place.
        """
        askers: dict[Frame, list[tuple[int, str]]] = {}
        for number, word in enumerate(words):
            for unit in UNIT.finditer(word):
                if unit[0][0].isalpha():
                    blank = Frame(frame.left + word[: unit.start()], word[unit.end() :] + frame.right)
                    askers.setdefault(blank, []).append((number, key(unit[0])))
        totals: dict[int, float] = {}
        for (blank, asked), scores in zip(askers.items(), self.weigh(list(askers)), strict=True):
            numbers, keys = zip(*asked, strict=True)
            found = self.lexicon.find(keys)
            own = scores[found]
            if new := [key for key, number in zip(keys, found, strict=True) if number == NEW]:
                own[found == NEW] += self.adjust_new(blank, new)
            for number, score in zip(numbers, own.tolist(), strict=True):
                totals[number] = totals.get(number, 0) + score
        return [totals.get(number, -np.inf) for number in range(len(words))]

    def weigh(self, frames: Sequence[Frame]) -> Iterator[np.ndarray]:
        """For each frame, the log probability of every entry of the lexicon."""
        for frame in frames:
            around = window(frame, self.lexicon.numbers)
            yield normalised(self.add_bigrams(self.lexicon.prior.copy(), around, 1))

    def adjust_new(self, frame: Frame, keys: list[str]) -> np.ndarray:
        """What to add to the score of NEW, for words that the lexicon lacks."""
        return self._spelling.rarity(keys)

    def add_bigrams(self, scores: np.ndarray, window: list[str], weight: float) -> np.ndarray:
        for found in self.concordance.search(BIGRAMS, window):
            scores[found.classes] += weight * found.gains
        return scores

    def _coin(self, slot: Slot, scores: np.ndarray) -> list[Fill]:
        """Give the slot's affixes to the words that suit its frame best, and rank the results."""
        models = best(scores, min(MODELS, int(self.lexicon.is_word.sum())))
        spelt = self.lexicon.spell(models, Frame(slot.frame.left + slot.beginning, ""))
        words = list(dict.fromkeys(coined for word in spelt for coined in slot.coin(word)))
        return sorted(map(Fill, words, self.score(slot.frame, words)), key=lambda fill: -fill.score)

    @cached_property
    def _spelling(self) -> LetterModel:
        return LetterModel([key for key in self.lexicon.keys if key[0].isalpha()])


def normalised(scores: np.ndarray) -> np.ndarray:
    scores -= scores.max()
    scores -= np.log(np.exp(scores).sum())
    return scores


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The entries of the lexicon with the highest scores, in order. A tie goes to the commoner word."""
    real = scores[len(RESERVED) :]
    contenders = np.flatnonzero(real >= np.partition(real, -count)[-count])
    return len(RESERVED) + contenders[np.argsort(-real[contenders], kind="stable")[:count]]
