"""Several fitted learners that answer as one, with the mean of their probabilities."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from morphlab.core.errors import UserError
from morphlab.core.kinds import kind, kind_of
from morphlab.core.model_folder import read_json, write_json
from morphlab.learners.examples import Example
from morphlab.learners.learner import Candidate, Learner, Training, learner_class

MEMBERS = "committee.json"

type Chances = dict[tuple[str, str], float]
"""By an answer's text and tags."""


@kind("committee")
class Committee(Learner):
    def __init__(self, members: Sequence[Learner]) -> None:
        self.members = members

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training, *_: Any, **settings: Any) -> Self:
        raise UserError("A committee is made of finished runs. Choose model=trained model.path=[RUN1,RUN2].")

    def save(self, folder: Path) -> None:
        write_json(folder / MEMBERS, [kind_of(type(member)).name for member in self.members])
        for number, member in enumerate(self.members, 1):
            (folder / str(number)).mkdir()
            member.save(folder / str(number))

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        kinds = enumerate(read_json(folder / MEMBERS), 1)
        return cls([learner_class(name).load(folder / str(number), accelerator) for number, name in kinds])

    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        """Pool the members' answers. Each member scores those that it did not propose itself."""
        opinions = [
            [{(text, tags): p for text, tags, p in found} for found in member.propose(examples, count)]
            for member in self.members
        ]
        pools = [list(dict.fromkeys(a for own in row for a in own)) for row in zip(*opinions, strict=True)]
        for member, chances in zip(self.members, opinions, strict=True):
            _score_the_rest(member, examples, pools, chances)
        means = (
            [Candidate(text, tags, fmean(own[i][text, tags] for own in opinions)) for text, tags in pool]
            for i, pool in enumerate(pools)
        )
        return [sorted(found, key=lambda candidate: -candidate.probability)[:count] for found in means]

    def score(self, examples: Sequence[Example]) -> list[float]:
        return [*map(fmean, zip(*(member.score(examples) for member in self.members), strict=True))]


def _score_the_rest(
    member: Learner, examples: Sequence[Example], pools: list[list[tuple[str, str]]], chances: list[Chances]
) -> None:
    """Add to a member's `chances` the answers of each example's pool that they lack."""
    rest = [(i, answer) for i, pool in enumerate(pools) for answer in pool if answer not in chances[i]]
    asked = [examples[i]._replace(target=text, found=tags) for i, (text, tags) in rest]
    for (i, answer), chance in zip(rest, member.score(asked) if asked else [], strict=True):
        chances[i][answer] = chance
