"""The Lightning module of the character Transformer."""

from typing import Annotated, Any

import torch
from pydantic import Field, InstanceOf, NonNegativeFloat, PositiveFloat, validate_call
from torch import Tensor

from morphlab.core.errors import UserError
from morphlab.learners.transformer.architecture import Architecture
from morphlab.learners.transformer.batches import Batch
from morphlab.learners.transformer.character_stream import CharacterData
from morphlab.learners.transformer.network import CharacterTransformer
from morphlab.learners.transformer.vocabulary import PAD
from morphlab.training.module import Schedule, TrainingModule


class CharacterModule(TrainingModule):
    @validate_call
    def __init__(
        self,
        data: InstanceOf[CharacterData],
        network: Architecture,
        schedule: Schedule,
        learning_rate: PositiveFloat,
        muon_learning_rate: PositiveFloat | None,
        betas: tuple[float, float],
        weight_decay: NonNegativeFloat,
        label_smoothing: Annotated[float, Field(ge=0, lt=1)],
    ) -> None:
        super().__init__(schedule)
        self.network = CharacterTransformer(data.vocabulary, network)
        self.label_smoothing = label_smoothing
        self.muon_learning_rate = muon_learning_rate
        self.adamw: dict[str, Any] = {"lr": learning_rate, "betas": betas, "weight_decay": weight_decay}

    def setup(self, stage: str) -> None:
        if str(self.trainer.precision).startswith("16"):
            raise UserError(
                "This model overflows in float16. Choose trainer.precision=bf16-mixed or 32-true."
            )

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        smoothing = self.label_smoothing if self.training else 0.0
        return self.network(*batch, smoothing).sum(), (batch.target != PAD).sum()

    def optimizer(self) -> torch.optim.Optimizer:
        if self.muon_learning_rate is None:
            return torch.optim.AdamW(self.parameters(), **self.adamw, fused=self.fused)
        matrices = [*self.network.encoder.parameters(), *self.network.decoder.parameters()]
        return self.muon(matrices, self.muon_learning_rate, self.adamw)
