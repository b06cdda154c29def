"""What a masked language model thinks of many words at the cost of one small batch.

The blank is given one mask, then two, and so on, and a word is read off the row that has as many masks as it
has tokens. That is how whole-word masking showed words in training.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from morphlab.data.frames.frame import Frame
from morphlab.fillers.masked.cloze import Cloze
from morphlab.fillers.masked.packed import Row

LONGEST = 5
"""A word of more tokens is judged by its first ones and its last."""
SLOTS = LONGEST * (LONGEST + 1) // 2
SIDE = 24
"""How many tokens of context are read on each side."""
FEATURES = 6
MID_SENTENCE = Frame("a ", "")


class Pieces:
    def __init__(self, cloze: Cloze) -> None:
        self.cloze = cloze
        self.usual = torch.zeros(SLOTS, cloze.network.vocabulary)
        """Each token's log probability at each mask in an average frame."""
        self._spell = lru_cache(100_000)(self._slots)

    def calibrate(self, frames: Sequence[Frame]) -> None:
        if frames:
            total = sum(self._predict(frame).exp() for frame in frames)
            self.usual = torch.as_tensor(total / len(frames) + 1e-12).log()

    def judge(self, frame: Frame, words: Sequence[str]) -> np.ndarray:
        """(words, FEATURES) the number of tokens, their log probability, and what the frame adds to it."""
        slots, tokens = np.stack([self._spell(word) for word in words], 1)
        real = slots >= 0
        lengths, scores = real.sum(1), self._predict(frame).numpy()[slots, tokens] * real
        gains = scores - self.usual.numpy()[slots, tokens] * real
        total, last = gains.sum(1), gains[np.arange(len(words)), lengths - 1]
        return np.stack([lengths, scores.sum(1), total, total / lengths, gains[:, 0], last], 1)

    def _slots(self, word: str) -> np.ndarray:
        """(2, LONGEST) the masks that the word's tokens fill, and the tokens. The rest is -1."""
        *first, last = self.cloze.tokenizer.spell(MID_SENTENCE, word) or (self.cloze.tokenizer.unknown,)
        tokens = [*first[: LONGEST - 1], last]
        start, spare = len(tokens) * (len(tokens) - 1) // 2, [-1] * (LONGEST - len(tokens))
        return np.array([[*range(start, start + len(tokens)), *spare], [*tokens, *spare]])

    def _predict(self, frame: Frame) -> Tensor:
        cloze, (left, right) = self.cloze, self.cloze.tokenizer.context(frame)
        side = min(SIDE, (cloze.window - LONGEST) // 2)
        before, after = cloze.opening + left[max(0, len(left) - side) :], right[:side] + cloze.closing
        rows = [
            Row(before + (cloze.tokenizer.mask,) * length + after, range(len(before), len(before) + length))
            for length in range(1, LONGEST + 1)
        ]
        return cloze.network.logits(rows).log_softmax(1).cpu()
