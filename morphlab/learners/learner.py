"""What every model of morphology does: it is fitted, saved and loaded, and proposes and scores answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

from morphlab.core.errors import UserError
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import Augmentation

DOUBTFUL_BELOW = 0.9
# By the kind in a model's manifest. They are imported on demand, since each needs other libraries.
LEARNERS = {
    "analogy": "morphlab.learners.analogy.analogy:Analogy",
    "committee": "morphlab.learners.committee:Committee",
    "ensemble": "morphlab.learners.ensemble.ensemble:Ensemble",
    "known_forms": "morphlab.learners.transformer.known_forms:KnownForms",
    "characters": "morphlab.learners.transformer.transformer:Transformer",
    "prefix": "morphlab.learners.prefix.prefix:Prefix",
}


class Candidate(NamedTuple):
    text: str
    tags: str
    """Empty except in analysis."""
    probability: float


@dataclass(frozen=True)
class Training:
    """What a learner may use while it is fitted, beside its examples."""

    seed: int
    dev: Sequence[Example]
    """Examples for a learning curve. There may be none."""
    augment: Callable[[Sequence[Example], int], Augmentation]
    """Makes the chosen hallucination from the examples and a seed."""
    lightning: Callable[..., None]
    """Trains a `TrainingModule` on a `Stream`, with the run's devices, checkpoints and curves.

    A third argument shortens training to that share of its steps.
    """
    start: "Learner | None" = None
    """A fitted learner of the same kind, from which this one may go on."""


class Learner(ABC):
    @classmethod
    @abstractmethod
    def fit(cls, examples: Sequence[Example], training: Training, *_: Any, **settings: Any) -> Self:
        """Learn from the examples. `settings` are the keys of the model's YAML file."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write all that `load` needs into an empty folder."""

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        """Read what `save` wrote."""

    @abstractmethod
    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        """Return up to `count` distinct answers for each example, best first."""

    @abstractmethod
    def score(self, examples: Sequence[Example]) -> list[float]:
        """Return the probability of the answer that each example holds."""

    def best(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        """Return only the first answer of `propose`, which some learners can find faster."""
        return [found[:1] for found in self.propose(examples, count)]


class SearchingLearner(Learner):
    """A learner whose `propose` is a beam search, and so costs more for more answers."""

    def best(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        """Decode greedily, and search only where the rivals share enough probability to beat that answer."""
        answers = self.propose(examples, 1)
        if count > 1 and examples:
            standing = self.standing(examples, [best for (best,) in answers])
            unsure = [i for i, (best,) in enumerate(answers) if standing[i] <= 1 - best.probability]
            for i, found in zip(unsure, self.propose([examples[i] for i in unsure], count), strict=True):
                answers[i] = found[:1]
        return answers

    def standing(self, examples: Sequence[Example], answers: Sequence[Candidate]) -> list[float]:
        """Return what ranks each answer among its rivals, which is never above its probability."""
        return [answer.probability for answer in answers]


def learner_class(kind: str) -> type[Learner]:
    """Find the class of a saved model: one of morphlab's, or a user's `module:Class` on Python's path."""
    if kind not in LEARNERS and ":" not in kind:
        raise UserError(f"The model is of the unknown kind '{kind}'. Upgrade morphlab.")
    if kind in LEARNERS:
        return resolve_name(LEARNERS[kind])
    try:
        found = resolve_name(kind)
    except (ImportError, AttributeError, ValueError) as error:
        raise UserError(
            f"The model was trained by {kind}, which cannot be imported ({error}). "
            "Add the folder of that code to PYTHONPATH."
        ) from None
    if not (isinstance(found, type) and issubclass(found, Learner)):
        raise UserError(f"The model names {kind} as its learner, and that is no Learner.")
    return found
