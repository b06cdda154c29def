"""A frozen language model steered by a trained prefix, as in Li and Liang (2021). Only that is saved."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from torch import Tensor
from transformers import AutoModelForCausalLM
from transformers.activations import NewGELUActivation

from morphlab.data.grouping import in_batches
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.prompting import Prompter
from morphlab.data.pretrained import load_pretrained
from morphlab.errors import UserError
from morphlab.models.devices import has_bfloat16
from morphlab.models.folder import read_json, write_json
from morphlab.models.generator import Candidate
from morphlab.models.search import search, top

HYPOTHESES_IN_A_BATCH = 128
LOGIT_ROWS = 4
"""The logits of so many rows fit a CPU's cache."""


def load_base(name: str) -> Any:
    base = load_pretrained(AutoModelForCausalLM, name, dtype=torch.float32).requires_grad_(False)
    for path, layer in base.named_modules():
        if isinstance(layer, NewGELUActivation):  # the same function, in one operation for seven
            base.set_submodule(path, torch.nn.GELU("tanh"))
    return base


def adapt(base: Any, device: torch.device, bfloat16: bool) -> None:
    """The weights are frozen, so they are converted once, and not by autocast at every step."""
    if device.type == "cpu":  # where fused attention is the slower
        base.set_attn_implementation("eager")
    if bfloat16:
        for weight in base.parameters():  # and not the buffers, where rotary speeds need float32
            weight.data = weight.data.bfloat16()


def check_fits(model: Any, tokens: int) -> None:
    """Refuse a row of so many tokens if the model's window cannot hold it after the prefix."""
    prefix = model.active_peft_config.num_virtual_tokens if isinstance(model, PeftModel) else 0
    window = getattr(model.config, "max_position_embeddings", None)  # BLOOM has no such limit
    if window and tokens > (room := window - prefix):
        raise UserError(
            f"A row needs {tokens} tokens, and the language model has room for {room}. Shorten it."
        )


class PrefixDecoder:
    """Prompts are padded on the left, so each token is told its position."""

    def __init__(self, model: Any, prompts: list[list[int]], end: int, longest: int) -> None:
        self.end, self.longest = end, longest
        steered = isinstance(model, PeftModel)
        self.base = model.get_base_model() if steered else model
        self.cache: Any = model.get_prompt(len(prompts)) if steered else None
        prefix, length = 0 if self.cache is None else self.cache.get_seq_length(), max(map(len, prompts))
        self.prompts = torch.tensor([[end] * (length - len(p)) + p for p in prompts], device=model.device)
        mask = [[1] * prefix + [0] * (length - len(p)) + [1] * len(p) for p in prompts]
        self.mask = torch.tensor(mask, device=model.device)

    def step(self, written: Tensor, count: int) -> tuple[Tensor, Tensor]:
        ids = written[:, -1:] if written.numel() else self.prompts
        mask = torch.cat([self.mask, torch.ones_like(written)], 1)
        positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -ids.shape[1] :]
        output = self.base.base_model(
            ids, cache=self.cache, attention_mask=mask, position_ids=positions, use_cache=True
        )
        self.cache = output.cache
        logits = self.base.get_output_embeddings()(output[0][:, -1])
        parts = (part.log_softmax(1, torch.float32) for part in logits.split(LOGIT_ROWS))
        gains, tokens = zip(*(top(part, count) for part in parts), strict=True)
        return torch.cat(gains), torch.cat(tokens)

    def follow(self, parents: Tensor, rows: Tensor | None) -> None:
        self.cache.reorder_cache(parents)
        self.mask = self.mask[parents]


class PrefixGenerator:
    def __init__(self, model: Any, name: str, longest: int) -> None:
        """`name` is that of the base model, and an answer has at most `longest` tokens."""
        self.model, self.name, self.longest = model, name, longest
        self.prompter = Prompter.named(name)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(str(folder), save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # peft's blank model card
        name = str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name
        write_json(folder / "base.json", {"name": name, "longest": self.longest})

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "PrefixGenerator":
        saved = read_json(folder / "base.json")
        model = PeftModel.from_pretrained(load_base(saved["name"]), str(folder))
        adapt(model.get_base_model(), device, has_bfloat16(device.type))
        return cls(model.to(device).eval(), saved["name"], saved["longest"])

    @torch.no_grad()
    def generate(self, examples: Sequence[Example], beam: int) -> list[list[Candidate]]:
        prompts = self.prompter.prompts(examples)
        check_fits(self.model, max(map(len, prompts), default=0) + self.longest)
        chances: list[defaultdict[str, float]] = [defaultdict(float) for _ in examples]
        ordered = sorted(range(len(prompts)), key=lambda i: len(prompts[i]))
        for rows in in_batches(ordered, max(1, HYPOTHESES_IN_A_BATCH // beam)):
            decoder = PrefixDecoder(self.model, [prompts[i] for i in rows], self.prompter.end, self.longest)
            for i, hypotheses in zip(rows, search(decoder, len(rows), beam, self.model.device), strict=True):
                for ids, log_probability in hypotheses:
                    chances[i][self.prompter.answer(ids)] += exp(log_probability)
        return [
            [_candidate(answer, found[answer], example) for answer in sorted(found, key=lambda a: -found[a])]
            for example, found in zip(examples, chances, strict=True)
        ]

    def standing(self, examples: Sequence[Example], answers: Sequence[Candidate]) -> list[float]:
        return [answer.probability for answer in answers]


def _candidate(answer: str, probability: float, example: Example) -> Candidate:
    text, _, tags = (answer, "", "") if example.wanted else answer.rpartition(" ")
    return Candidate(text, tags, probability)
