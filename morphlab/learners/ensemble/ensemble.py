"""The ensemble as a learner. The network proposes forms of its own, and scores those of the analogy."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from morphlab.core.kinds import kind
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.ballots import Ballot
from morphlab.learners.analogy.votes import vote
from morphlab.learners.examples import Example
from morphlab.learners.hiding import hide
from morphlab.learners.learner import Training
from morphlab.learners.paradigms import Paradigms
from morphlab.learners.ranking import Choices, Usual
from morphlab.learners.transformer.known_forms import KnownForms

SETTLED = 0.985
"""Where analogy is this sure the network is not asked, which spares most of its work on a regular table."""
BEAM = 3
SCORED = 4
"""Beside its own, the network scores so many of the analogy's forms."""
AGREEMENT = (0.41, 0.27, 0.35)
"""The weights, in the best form's log odds, of those of the ranking, the analogy and the network."""
SUREST = 1 - 1e-4
FLOOR = 1e-5
"""Probabilities below this look alike."""


@kind("ensemble")
class Ensemble(Analogy):
    USUAL = Usual(
        (-0.03, 0.7, 0.26, -0.55, 2.42, 0.57, -4.78, 0.2, 0.89, 2.02, 0.36, 0.18, -0.52, 0.01, -5.77,
         0.21, -0.19),
        firmness=30,  # since it hides forms only once
    )  # fmt: skip
    """As Analogy's, and then for the logarithm of the network's probability and for the probability."""

    def __init__(self, network: KnownForms) -> None:
        super().__init__(network.table)
        self.network = network

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training, **recipe: Any) -> Self:  # type: ignore[override]
        """Train the network without some forms, learn from those what to trust, and then add them."""
        start, trials = training.start, []
        network = start.network if isinstance(start, Ensemble) else None
        if not network and (hiding := next(hide(Paradigms(examples), training.seed), None)):
            network = KnownForms.fit(hiding[0], training, **recipe)
            trials.append((cls(network), hiding[1]))
        learner = cls(KnownForms.fit(examples, replace(training, start=network), **recipe))
        if isinstance(start, Ensemble):  # its network has seen nearly all forms, so none can be hidden
            learner.weights, learner.record = start.weights, start.record
        learner.calibrate(trials)
        return learner

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.network.transformer.save(folder)

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        return cls(KnownForms.load(folder, accelerator)).with_ranking(folder)

    def choices(self, examples: Sequence[Example]) -> tuple[list[Ballot], Choices]:
        ballots, choices = self.weighed(examples, vote(self.table, examples))
        ends = np.cumsum([len(ballot.forms) for ballot in ballots])
        chances = np.split(_by_analogy(choices), ends[:-1])
        unsettled = [i for i, own in enumerate(chances) if own.max(initial=0) < SETTLED]
        asked = []
        for i, found in zip(
            unsettled, self.network.propose([examples[i] for i in unsettled], BEAM), strict=True
        ):
            leading = [ballots[i].forms[j] for j in np.argsort(-chances[i])[:SCORED]]
            ballots[i] = ballots[i].with_forms([candidate.text for candidate in found])
            chances[i] = np.zeros(len(ballots[i].forms))
            asked += [
                (i, form) for form in dict.fromkeys([*leading, *(candidate.text for candidate in found)])
            ]
        scores = self.network.score([examples[i]._replace(target=form) for i, form in asked])
        for (i, form), score in zip(asked, scores, strict=True):
            chances[i][ballots[i].forms.index(form)] = score
        ballots, choices = self.weighed(examples, ballots)
        heard = np.concatenate(chances)
        return ballots, choices._replace(
            evidence=np.column_stack([choices.evidence, np.log1p(heard / FLOOR), heard])
        )

    def rate(self, choices: Choices, weights: np.ndarray) -> np.ndarray:
        """Return the confidence in each form. The best is sure only if both members are, each on its own."""
        chances = choices.chances(weights)
        best = choices.leaders(chances)
        views = np.stack([chances, _by_analogy(choices), choices.evidence[:, -1]], 1)[best].clip(
            1 - SUREST, SUREST
        )
        agreed = 1 / (1 + np.exp(-np.log(views / (1 - views)) @ AGREEMENT))
        scale = np.minimum(
            agreed / chances[best], (1 - agreed) / (1 - views[:, 0])
        )  # the rivals stay below it
        rated = chances * scale[choices.cell]
        rated[best] = agreed
        return rated


def _by_analogy(choices: Choices) -> np.ndarray:
    """Each form's chance by the analogy's usual weights alone."""
    usual = np.array([Analogy.USUAL.weights] * 2)
    return choices._replace(evidence=choices.evidence[:, : usual.shape[1]]).chances(usual)
