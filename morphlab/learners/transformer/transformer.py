"""The character Transformer as a learner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import batched, groupby
from math import exp
from pathlib import Path
from typing import Annotated, Any, Self

import torch
from annotated_types import Ge
from safetensors.torch import load, save
from torch import Tensor

from morphlab.core.devices import choose_device, predicting
from morphlab.core.errors import UserError
from morphlab.core.kinds import kind
from morphlab.core.model_folder import open_model, read_json, write_json
from morphlab.core.search import Hypothesis, search
from morphlab.learners.examples import Example
from morphlab.learners.learner import Candidate, SearchingLearner, Training
from morphlab.learners.transformer.architecture import Architecture
from morphlab.learners.transformer.batches import Batch, collate
from morphlab.learners.transformer.decoding import CharacterDecoder
from morphlab.learners.transformer.inheritance import inherit
from morphlab.learners.transformer.network import CharacterTransformer
from morphlab.learners.transformer.vocabulary import Encoded, Vocabulary

POSITIONS_IN_A_BATCH = 16_384
GOING_ON = 0.4
"""The share of the steps that a network takes when it starts from one that knew most of its rows."""
RIVAL = 1e-3
"""An answer at least this likely, relative to the best, is worth a round trip."""


@kind("characters", 2)
class Transformer(SearchingLearner):
    def __init__(self, network: CharacterTransformer, growth: int, round_trip: float) -> None:
        """An answer may be `growth` symbols longer than its source.

        `round_trip` is the weight, in ranking an answer, of how well it leads back to its source.
        """
        self.network, self.growth, self.round_trip = network, growth, round_trip

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        training: Training,
        batches: dict[str, Any],
        round_trip: Annotated[float, Ge(0)],
        start: str | None = None,
        **recipe: Any,
    ) -> Self:
        """Train a network. `start` names a run whose weights it begins with, in any language."""
        from morphlab.learners.transformer.character_module import CharacterModule
        from morphlab.training.registry import datamodule

        data = datamodule(**batches, examples=examples, training=training)
        module = CharacterModule(data=data, **recipe)
        if isinstance(training.start, Transformer):
            inherit(module.network, training.start.network)
        elif start is not None:
            folder, _ = open_model(Path(str(start)).expanduser())
            if not (folder / "network.json").exists():
                raise UserError(
                    f"{start} holds no character Transformer, so model.start cannot begin from it."
                )
            inherit(module.network, cls.load(folder, "cpu").network)
        training.lightning(module, data, GOING_ON if training.start else 1.0)
        return cls(module.network.eval(), data.growth(), round_trip if data.reverse else 0.0)

    def save(self, folder: Path) -> None:
        network = self.network
        description = {
            "architecture": asdict(network.architecture),
            "vocabulary": network.vocabulary.state(),
            "growth": self.growth,
            "round_trip": self.round_trip,
        }
        write_json(folder / "network.json", description)
        weights = {name: weight.cpu() for name, weight in network.state_dict().items()}
        (folder / "model.safetensors").write_bytes(save(weights))

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        saved = read_json(folder / "network.json")
        with torch.device("meta"):  # so that no random numbers are drawn, which other threads may be using
            network = CharacterTransformer(
                Vocabulary(**saved["vocabulary"]), Architecture(**saved["architecture"])
            )
        network.load_state_dict(load((folder / "model.safetensors").read_bytes()), assign=True)
        return cls(network.to(choose_device(accelerator)).eval(), saved["growth"], saved["round_trip"])

    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        encoded = [self.network.vocabulary.encode(example) for example in examples]
        answers: list[list[Candidate]] = [[] for _ in examples]
        for rows, batch in self._batches(encoded, POSITIONS_IN_A_BATCH // count):
            device = batch.text.device
            limits = torch.tensor([len(encoded[i].text) + self.growth for i in rows], device=device)
            with predicting(device):
                decoder = CharacterDecoder(
                    self.network, batch.text, batch.tags, limits, examples[0].task == "analysis"
                )
                found = search(decoder, len(rows), count, device)
            for i, hypotheses in zip(rows, found, strict=True):
                answers[i] = self._distinct(hypotheses, encoded[i].novel)
        if self.round_trip:
            self._weigh_round_trips(examples, answers)
        return [sorted(candidates, key=lambda candidate: -candidate.probability) for candidates in answers]

    def score(self, examples: Sequence[Example]) -> list[float]:
        return (-self._losses(examples)).exp().tolist()

    def standing(self, examples: Sequence[Example], answers: Sequence[Candidate]) -> list[float]:
        losses = self._round_trips(zip(examples, answers, strict=True)) if self.round_trip else 0.0
        chances = torch.tensor([answer.probability for answer in answers], dtype=torch.float64)
        return (chances.log() - self.round_trip * losses).exp().tolist()

    def _distinct(self, hypotheses: list[Hypothesis], novel: str) -> list[Candidate]:
        """Merge the hypotheses that are one answer, as when one spells out a function word."""
        chances: defaultdict[tuple[str, str], float] = defaultdict(float)
        for ids, log_probability in hypotheses:
            chances[self.network.vocabulary.decode(ids, novel)] += exp(log_probability)
        return [Candidate(*answer, chance) for answer, chance in chances.items()]

    def _weigh_round_trips(self, examples: Sequence[Example], answers: list[list[Candidate]]) -> None:
        """Where answers are close, share their probability anew by how well each explains the source."""
        rivals: dict[int, list[int]] = {}
        for i, candidates in enumerate(answers):
            floor = RIVAL * max(candidate.probability for candidate in candidates)
            if len(close := [j for j, c in enumerate(candidates) if c.probability > floor]) > 1:
                rivals[i] = close
        if not rivals:
            return
        losses = self._round_trips((examples[i], answers[i][j]) for i, close in rivals.items() for j in close)
        for (i, close), loss in zip(rivals.items(), losses.split([*map(len, rivals.values())]), strict=True):
            chances = loss.new_tensor([answers[i][j].probability for j in close])
            shares = (chances.log() - self.round_trip * loss).softmax(0) * chances.sum()
            for j, share in zip(close, shares.tolist(), strict=True):
                answers[i][j] = answers[i][j]._replace(probability=share)

    def _round_trips(self, pairs: Iterable[tuple[Example, Candidate]]) -> Tensor:
        """The loss of writing each source from its answer."""
        return self._losses(e._replace(target=c.text, found=c.tags).reversed() for e, c in pairs)

    def _losses(self, examples: Iterable[Example]) -> Tensor:
        encoded = [*map(self.network.vocabulary.encode, examples)]
        losses = torch.zeros(len(encoded), dtype=torch.float64)
        for rows, batch in self._batches(encoded, POSITIONS_IN_A_BATCH // 4):
            with predicting(batch.text.device):
                losses[rows] = self.network(*batch).sum(1).cpu().double()
        return losses

    def _batches(self, encoded: list[Encoded], positions: int) -> Iterator[tuple[list[int], Batch]]:
        """Batches of about so many source positions, each with the numbers of its rows."""
        device = self.network.parts.device
        ordered = sorted(range(len(encoded)), key=lambda i: encoded[i].positions)
        for bits, group in groupby(ordered, key=lambda i: encoded[i].positions.bit_length()):
            for rows in batched(group, max(1, positions >> bits)):
                batch = collate([encoded[i] for i in rows], multiple=2**bits if device.type == "xla" else 1)
                yield list(rows), Batch(*(tensor.to(device) for tensor in batch))
