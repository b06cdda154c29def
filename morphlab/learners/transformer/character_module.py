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
        keep_best: bool = False,
    ) -> None:
        """With `keep_best`, training ends with the weights that had the highest dev accuracy."""
        super().__init__(schedule)
        self.keep_best, self.right = keep_best, torch.zeros(())
        self.best: dict[str, Any] = {"right": 0.0, "weights": {}}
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

    def validation_step(self, batch: Batch, index: int) -> Tensor:
        """Add to the loss how many rows greedy decoding would get right, and how many there are."""
        chances, losses = self.network.judged(*batch)
        symbols = chances.new_zeros(*chances.shape[:2], self.network.size + batch.text.shape[1])
        symbols = symbols.scatter_add(-1, self.network.choices(batch.text).expand_as(chances), chances)
        right = ((symbols.argmax(-1) == batch.target) | (batch.target == PAD)).all(1)
        self.right = self.right + right.sum() if index else right.sum()
        sums = losses.sum(), (batch.target != PAD).sum(), right.sum(), torch.ones_like(right).sum()
        return torch.stack([x.float() for x in sums])

    def on_validation_epoch_end(self) -> None:
        if self.keep_best and not self.trainer.sanity_checking and self.right >= self.best["right"]:
            weights = {name: weight.to("cpu", copy=True) for name, weight in self.state_dict().items()}
            self.best = {"right": float(self.right), "weights": weights}

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        if self.keep_best:
            checkpoint["best"] = self.best

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.best = checkpoint.get("best", self.best)

    def on_fit_end(self) -> None:
        if self.best["weights"]:
            self.load_state_dict(self.best["weights"])

    def optimizer(self) -> torch.optim.Optimizer:
        if self.muon_learning_rate is None:
            return torch.optim.AdamW(self.parameters(), **self.adamw, fused=self.fused)
        matrices = [*self.network.encoder.parameters(), *self.network.decoder.parameters()]
        return self.muon(matrices, self.muon_learning_rate, self.adamw)
