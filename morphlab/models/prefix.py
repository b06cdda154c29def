"""A frozen language model steered by a trained prefix, as in Li and Liang (2021). Only that is saved."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, GenerationConfig

from morphlab.data.grouping import in_batches
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.prompting import Prompter
from morphlab.data.pretrained import load_pretrained
from morphlab.errors import UserError
from morphlab.models.folder import read_json, write_json
from morphlab.models.generator import Candidate

HYPOTHESES_IN_A_BATCH = 160


def load_base(name: str) -> Any:
    return load_pretrained(AutoModelForCausalLM, name, dtype=torch.float32).requires_grad_(False)


def check_fits(model: Any, tokens: int) -> None:
    """Refuse a row of so many tokens if the model's window cannot hold it after the prefix."""
    prefix = model.active_peft_config.num_virtual_tokens if isinstance(model, PeftModel) else 0
    if tokens > (room := model.config.max_position_embeddings - prefix):
        raise UserError(
            f"A row needs {tokens} tokens, and the language model has room for {room}. Shorten it."
        )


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
        return cls(model.to(device).eval(), saved["name"], saved["longest"])

    def generate(self, examples: Sequence[Example], beam: int) -> list[list[Candidate]]:
        """Only prompts of one length share a batch, so there is no padding to get wrong or to pay for."""
        prompts = self.prompter.prompts(examples)
        by_length = defaultdict(list)
        for i, prompt in enumerate(prompts):
            by_length[len(prompt)].append(i)
        check_fits(self.model, max(by_length, default=0) + self.longest)
        chances: list[defaultdict[str, float]] = [defaultdict(float) for _ in examples]
        for group in by_length.values():
            for rows in in_batches(group, max(1, HYPOTHESES_IN_A_BATCH // beam)):
                for n, (ids, score) in enumerate(self._continue([prompts[i] for i in rows], beam)):
                    chances[rows[n // beam]][self.prompter.answer(ids)] += exp(score)
        return [
            [_candidate(answer, found[answer], example) for answer in sorted(found, key=lambda a: -found[a])]
            for example, found in zip(examples, chances, strict=True)
        ]

    @torch.no_grad()
    def _continue(self, prompts: list[list[int]], beam: int) -> list[tuple[list[int], float]]:
        """`beam` continuations of each prompt, with their log probabilities."""
        ids, end = torch.tensor(prompts, device=self.model.device), self.prompter.end
        settings = GenerationConfig(
            max_new_tokens=self.longest,
            do_sample=False,
            num_beams=beam,
            num_return_sequences=beam,
            eos_token_id=end,
            pad_token_id=end,
            return_dict_in_generate=True,
            **({"length_penalty": 0.0} if beam > 1 else {}),
            output_scores=True,
        )
        output = self.model.generate(
            input_ids=ids, attention_mask=torch.ones_like(ids), generation_config=settings
        )
        written = output.sequences[:, ids.shape[1] :]
        if beam > 1:
            scores = output.sequences_scores
        else:
            steps = [
                step.log_softmax(-1).gather(1, written[:, i, None]) for i, step in enumerate(output.scores)
            ]
            after_end = (written == end).cumsum(1) > (written == end)
            scores = torch.cat(steps, 1).masked_fill(after_end, 0).sum(1)
        return list(zip(written.tolist(), scores.tolist(), strict=True))


def _candidate(answer: str, probability: float, example: Example) -> Candidate:
    text, _, tags = (answer, "", "") if example.wanted else answer.rpartition(" ")
    return Candidate(text, tags, probability)
