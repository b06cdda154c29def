"""Building a run's filler alone or around its trained masked language model."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from pydantic import ConfigDict, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic.dataclasses import dataclass
from torch import Tensor

from morphlab.core.kinds import kind
from morphlab.core.progress import tracked
from morphlab.data.corpus.store import Corpus
from morphlab.data.frames import drawing
from morphlab.data.frames.frame import Frame, tidy
from morphlab.fillers.counts.concordance import Concordance
from morphlab.fillers.counts.lexicon import NEW, Lexicon, key
from morphlab.fillers.masked.cloze import Cloze
from morphlab.fillers.mixture.mixer import Mixer
from morphlab.fillers.mixture.mixture import Mixture
from morphlab.fillers.mixture.word_training import train_words
from morphlab.training.schedules import Linear

CALIBRATION = 0.03
"""The share of the frames that show what the masked language model says on average."""
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 6, 64, 0.003, 2.0
SCHEDULE = Linear(warmup=20, decay=0.8)


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Recipe:
    width: PositiveInt
    epochs: PositiveFloat
    frames: NonNegativeInt

    def shortened(self, share: float) -> "Recipe":
        return Recipe(self.width, self.epochs * share, round(self.frames * share))


class Lessons(NamedTuple):
    features: Tensor
    """(frames, shortlist, features)"""
    scores: Tensor
    """(frames, shortlist + 1) the first step's log probabilities. The last is that of all other words."""
    answers: Tensor


def held_out_frames(corpus: Corpus, seed: int) -> list[Frame]:
    """A frame for each word of the validation text, shuffled."""
    lines = map(tidy, corpus.lines("validation"))
    frames = [Frame(line[:a], line[b:], line[a:b]) for line in lines for a, b in drawing.words(line)]
    Random(seed).shuffle(frames)
    return frames


@kind("filler")
def train_mixture(
    corpus: Corpus, cloze: Cloze | None, frames: Sequence[Frame], recipe: Recipe, seed: int
) -> Mixture:
    """Train the word network on the corpus, and the mixer on `frames`, which nothing else may have seen."""
    concordance = Concordance(Lexicon.read(corpus))
    mixture = Mixture(concordance, train_words(concordance, recipe.width, recipe.epochs, seed), cloze)
    answers = mixture.lexicon.find(key(frame.answer) for frame in frames)
    if usable := [f for f, answer in zip(frames, answers, strict=True) if answer != NEW][: recipe.frames]:
        if mixture.pieces:
            mixture.pieces.calibrate(usable[: 1 + int(CALIBRATION * len(usable))])
        _fit(mixture.mixer, _lessons(mixture, usable))
    return mixture


def _lessons(mixture: Mixture, frames: list[Frame]) -> Lessons:
    lessons = []
    drafts = tracked(mixture.draft(frames), "Mixer", len(frames))
    for frame, (scores, shortlist, features) in zip(frames, drafts, strict=True):
        others = np.log(max(1 - np.exp(scores[shortlist]).sum(), 1e-6))
        answer = np.append(shortlist == mixture.lexicon.find([key(frame.answer)]), True).argmax()
        lessons.append(
            (features.half(), torch.tensor([*scores[shortlist], others]).float(), torch.tensor(answer))
        )
    return Lessons(*map(torch.stack, zip(*lessons, strict=True)))


def _fit(mixer: Mixer, lessons: Lessons) -> None:
    sample = lessons.features[:1000].flatten(0, 1).float()
    mixer.mean, mixer.deviation = sample.mean(0), sample.std(0, correction=0).clamp(min=0.1)
    optimizer = torch.optim.AdamW(mixer.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(lessons.answers)).split(BATCH)]
    for step, rows in enumerate(batches):
        corrections = torch.nn.functional.pad(mixer(lessons.features[rows].float()), (0, 1))
        torch.nn.functional.cross_entropy(
            lessons.scores[rows] + corrections, lessons.answers[rows]
        ).backward()
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * SCHEDULE(step, len(batches))
        optimizer.step()
        optimizer.zero_grad()
