"""The frozen causal language model: loading it, and decoding with it in a beam search."""

from typing import Any

import torch
from peft import PeftModel
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM
from transformers.activations import NewGELUActivation

from morphlab.core.errors import UserError
from morphlab.core.pretrained import load_pretrained
from morphlab.core.search import top

LOGIT_ROWS = 4
"""The logits of so many rows fit a CPU's cache."""


def load_base(name: str) -> Any:
    base = load_pretrained(AutoModelForCausalLM, name, dtype=torch.float32).requires_grad_(False)
    for path, layer in base.named_modules():
        if isinstance(layer, NewGELUActivation):  # the same function, in one operation for seven
            base.set_submodule(path, torch.nn.GELU("tanh"))
    return base


def adapt(base: Any, device: torch.device, bfloat16: bool) -> None:
    """Set the attention and the precision that suit the device. Autocast would convert at every step."""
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


def answer_losses(model: Any, ids: Tensor, places: Tensor, labels: Tensor) -> Tensor:
    """Return the loss of each label of a `PromptBatch`. The costly output layer runs at those alone."""
    base = model.get_base_model()
    states = base.base_model(ids, cache=model.get_prompt(len(ids)))[0]
    logits = base.get_output_embeddings()(states.take_along_dim(places[..., None], 1))
    return cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none").view_as(labels)


class PrefixDecoder:
    """The state of a search over prompts. They are padded on the left, so each token is told its position."""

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
