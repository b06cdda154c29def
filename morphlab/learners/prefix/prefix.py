"""Prefix-tuning as a learner. Only the prefix is saved."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from math import exp
from pathlib import Path
from typing import Any, Self

import torch
from peft import PeftModel

from morphlab.core.devices import choose_device, has_bfloat16
from morphlab.core.kinds import kind
from morphlab.core.model_folder import read_json, write_json
from morphlab.core.search import search
from morphlab.learners.examples import Example
from morphlab.learners.learner import Candidate, SearchingLearner, Training
from morphlab.learners.prefix.base_model import PrefixDecoder, adapt, answer_losses, check_fits, load_base
from morphlab.learners.prefix.prompter import Prompter, collate

HYPOTHESES_IN_A_BATCH = 128
SCORED_IN_A_BATCH = 8


@kind("prefix")
class Prefix(SearchingLearner):
    def __init__(self, model: Any, name: str, longest: int) -> None:
        """`name` is that of the base model, and an answer has at most `longest` tokens."""
        self.model, self.name, self.longest = model, name, longest
        self.prompter = Prompter.named(name)

    @classmethod
    def fit(
        cls, examples: Sequence[Example], training: Training, batches: dict[str, Any], **recipe: Any
    ) -> Self:
        from morphlab.learners.prefix.prefix_module import PrefixModule
        from morphlab.training.registry import datamodule

        data = datamodule(**batches, examples=examples, training=training)
        module = PrefixModule(data=data, **recipe)
        training.lightning(module, data)
        return cls(module.model.eval(), module.name, module.longest)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(str(folder), save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # peft's blank model card
        name = str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name
        write_json(folder / "base.json", {"name": name, "longest": self.longest})

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        saved, device = read_json(folder / "base.json"), choose_device(accelerator)
        model = PeftModel.from_pretrained(load_base(saved["name"]), str(folder))
        adapt(model.get_base_model(), device, has_bfloat16(device.type))
        return cls(model.to(device).eval(), saved["name"], saved["longest"])

    @torch.no_grad()
    def propose(self, examples: Sequence[Example], count: int) -> list[list[Candidate]]:
        prompts = self.prompter.prompts(examples)
        check_fits(self.model, max(map(len, prompts), default=0) + self.longest)
        chances: list[defaultdict[str, float]] = [defaultdict(float) for _ in examples]
        ordered = sorted(range(len(prompts)), key=lambda i: len(prompts[i]))
        for rows in batched(ordered, max(1, HYPOTHESES_IN_A_BATCH // count)):
            decoder = PrefixDecoder(self.model, [prompts[i] for i in rows], self.prompter.end, self.longest)
            for i, hypotheses in zip(rows, search(decoder, len(rows), count, self.model.device), strict=True):
                for ids, log_probability in hypotheses:
                    chances[i][self.prompter.answer(ids)] += exp(log_probability)
        return [
            [_candidate(answer, found[answer], example) for answer in sorted(found, key=lambda a: -found[a])]
            for example, found in zip(examples, chances, strict=True)
        ]

    @torch.no_grad()
    def score(self, examples: Sequence[Example]) -> list[float]:
        chances = []
        for rows in batched(self.prompter.rows(examples), SCORED_IN_A_BATCH):
            batch = collate(rows)
            check_fits(self.model, batch.ids.shape[1])
            losses = answer_losses(self.model, *(part.to(self.model.device) for part in batch))
            chances += (-losses.float().sum(1)).exp().tolist()
        return chances


def _candidate(answer: str, probability: float, example: Example) -> Candidate:
    text, _, tags = answer.rpartition(" ") if example.task == "analysis" else (answer, "", "")
    return Candidate(text, tags, probability)
