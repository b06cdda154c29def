"""The Lightning module of prefix-tuning: the base model stays frozen, and the loss is on the answer alone."""

from typing import Any

import torch
from peft import PrefixTuningConfig, get_peft_model
from pydantic import InstanceOf, NonNegativeFloat, PositiveFloat, PositiveInt, validate_call
from torch import Tensor

from morphlab.learners.prefix.base_model import adapt, answer_losses, check_fits, load_base
from morphlab.learners.prefix.prefix_stream import PromptData
from morphlab.learners.prefix.prompter import IGNORED, PromptBatch
from morphlab.training.module import Schedule, TrainingModule

SPARE_TOKENS = 8
"""How much longer than the longest in training an answer may be."""


class PrefixModule(TrainingModule):
    @validate_call
    def __init__(
        self,
        data: InstanceOf[PromptData],
        name: str,
        prefix_length: PositiveInt,
        mlp_width: PositiveInt | None,
        schedule: Schedule,
        learning_rate: PositiveFloat,
        betas: tuple[float, float],
        weight_decay: NonNegativeFloat,
    ) -> None:
        super().__init__(schedule)
        prefix = PrefixTuningConfig(
            task_type="CAUSAL_LM",
            num_virtual_tokens=prefix_length,
            prefix_projection=mlp_width is not None,
            encoder_hidden_size=mlp_width,  # type: ignore[arg-type]
        )
        self.model: Any = get_peft_model(load_base(name), prefix)
        longest_answer, longest_row = data.longest()
        self.name, self.longest = name, longest_answer + SPARE_TOKENS
        check_fits(self.model, longest_row + self.longest)
        self.adamw: dict[str, Any] = {"lr": learning_rate, "betas": betas, "weight_decay": weight_decay}
        self.strict_loading = False

    def setup(self, stage: str) -> None:
        bfloat16 = "bf16" in str(self.trainer.precision)
        adapt(self.model.get_base_model(), self.trainer.strategy.root_device, bfloat16)

    def state_dict(self, *args: Any, **options: Any) -> Any:
        """Keep the prefix with its MLP for a checkpoint, and leave out the base model."""
        return {key: x for key, x in super().state_dict(*args, **options).items() if "prompt_encoder" in key}

    def loss(self, batch: PromptBatch) -> tuple[Tensor, Tensor]:
        return answer_losses(self.model, *batch).sum(), (batch.labels != IGNORED).sum()

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.model.prompt_encoder.parameters(), **self.adamw, fused=self.fused)
