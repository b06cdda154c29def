"""The Lightning module of the masked language model: a new RoBERTa, or a hub model trained further."""

from pathlib import Path
from typing import Any

import torch
from pydantic import InstanceOf, NonNegativeFloat, PositiveFloat, validate_call
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from morphlab.core.errors import UserError
from morphlab.core.kinds import kind
from morphlab.core.pretrained import load_pretrained, quietly
from morphlab.fillers.masked.masked_stream import IGNORED, Batch, MaskedData
from morphlab.fillers.masked.padded import logits_at, window
from morphlab.fillers.masked.zulberta import Architecture, new_roberta
from morphlab.training.module import Schedule, TrainingModule


@kind("mlm", 2)
class MaskedModule(TrainingModule):
    @validate_call
    def __init__(
        self,
        data: InstanceOf[MaskedData],
        name: str | None,
        network: Architecture,
        schedule: Schedule,
        learning_rate: PositiveFloat,
        muon_learning_rate: PositiveFloat | None,
        continued_learning_rate: PositiveFloat,
        betas: tuple[float, float],
        weight_decay: NonNegativeFloat,
    ) -> None:
        super().__init__(schedule)
        self.tokenizer = data.tokenizer
        if name is None:
            self.network: Any = new_roberta(network, data.tokenizer, data.length, data.frequencies())
            self.tokenizer.model_max_length = data.length
        else:
            self.network = load_pretrained(AutoModelForMaskedLM, name, dtype=torch.float32).train()
            _check_window(self.network, data)
            learning_rate, muon_learning_rate = continued_learning_rate, None
        self.muon_learning_rate = muon_learning_rate
        self.adamw: dict[str, Any] = {"lr": learning_rate, "betas": betas, "weight_decay": weight_decay}

    def setup(self, stage: str) -> None:
        if self.trainer.strategy.root_device.type == "cpu":  # where fused attention is slow in bfloat16
            self.network.set_attn_implementation("eager")

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits = logits_at(self.network, batch.ids, batch.positions)
        total = nn.functional.cross_entropy(logits, batch.targets, ignore_index=IGNORED, reduction="sum")
        return total, (batch.targets != IGNORED).sum()

    def optimizer(self) -> torch.optim.Optimizer:
        if self.muon_learning_rate is None:
            return torch.optim.AdamW(self.parameters(), **self.adamw, fused=self.fused)
        matrices = [matrix for matrix in self.network.base_model.encoder.parameters() if matrix.ndim == 2]
        return self.muon(matrices, self.muon_learning_rate, self.adamw)

    def save(self, folder: Path) -> None:
        with quietly():
            self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def evaluate(network: Any, batches: list[Batch]) -> dict[str, float]:
    """The mean loss in nats and the accuracy in percent, over the chosen tokens."""
    losses, hits = [], []
    with torch.inference_mode():
        for batch in batches:
            ids, positions, targets = (part.to(network.device) for part in batch)
            logits, chosen = logits_at(network, ids, positions), targets != IGNORED
            losses.append(nn.functional.cross_entropy(logits, targets, reduction="none")[chosen])
            hits.append((logits.argmax(1) == targets)[chosen])
    loss, accuracy = torch.cat(losses).mean().item(), 100 * torch.cat(hits).float().mean().item()
    return {"loss": loss, "accuracy": accuracy, "masked_tokens": sum(map(len, losses))}


def _check_window(network: Any, data: MaskedData) -> None:
    most = min(window(network), data.tokenizer.model_max_length)
    if data.length > most:
        raise UserError(f"That model reads {most} tokens at a time. Set model.batches.length={most}.")
