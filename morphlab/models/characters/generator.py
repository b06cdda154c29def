"""A trained character Transformer: saving it, loading it and generating with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from math import exp
from pathlib import Path

import torch
from safetensors.torch import load_file, save

from morphlab.data.grouping import in_batches
from morphlab.data.morphology.batches import collate
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.vocabulary import Vocabulary
from morphlab.models.characters.network import Architecture, CharacterTransformer
from morphlab.models.characters.search import Hypothesis, search
from morphlab.models.folder import read_json, write_json
from morphlab.models.generator import Candidate

POSITIONS_IN_A_BATCH = 12_000


class CharacterGenerator:
    def __init__(self, network: CharacterTransformer, growth: int) -> None:
        """An answer may be `growth` symbols longer than its source."""
        self.network, self.growth = network, growth

    def save(self, folder: Path) -> None:
        network = self.network
        description = {
            "architecture": asdict(network.architecture),
            "vocabulary": network.vocabulary.state(),
            "growth": self.growth,
        }
        write_json(folder / "network.json", description)
        weights = {name: weight.cpu() for name, weight in network.state_dict().items()}
        (folder / "model.safetensors").write_bytes(save(weights))

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "CharacterGenerator":
        saved = read_json(folder / "network.json")
        network = CharacterTransformer(
            Vocabulary(**saved["vocabulary"]), Architecture(**saved["architecture"])
        )
        network.load_state_dict(load_file(folder / "model.safetensors"))
        return cls(network.to(device).eval(), saved["growth"])

    def generate(self, examples: Sequence[Example], beam: int) -> list[list[Candidate]]:
        device = self.network.parts.device
        encoded = [self.network.vocabulary.encode(example) for example in examples]
        by_length = defaultdict(list)
        for i in sorted(range(len(encoded)), key=lambda i: encoded[i].positions):
            by_length[encoded[i].positions.bit_length()].append(i)
        answers: list[list[Candidate]] = [[] for _ in examples]
        for bits, group in by_length.items():
            for rows in in_batches(group, max(1, (POSITIONS_IN_A_BATCH >> bits) // min(beam, 4 + beam // 4))):
                batch = collate([encoded[i] for i in rows], multiple=2**bits if device.type == "xla" else 1)
                limits = torch.tensor([len(encoded[i].text) + self.growth for i in rows])
                text, tags, limits = (x.to(device) for x in (batch.text, batch.tags, limits))
                found = search(self.network, text, tags, limits, beam, analysing=not examples[0].wanted)
                for i, hypotheses in zip(rows, found, strict=True):
                    answers[i] = self._distinct(hypotheses, encoded[i].novel)
        return answers

    def _distinct(self, hypotheses: list[Hypothesis], novel: str) -> list[Candidate]:
        """A function word can also be spelled out, so two hypotheses can be one answer."""
        chances: defaultdict[tuple[str, str], float] = defaultdict(float)
        for ids, log_probability in hypotheses:
            chances[self.network.vocabulary.decode(ids, novel)] += exp(log_probability)
        return sorted((Candidate(*answer, p) for answer, p in chances.items()), key=lambda c: -c.probability)
