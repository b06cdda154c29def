"""Prefix-tuning distilgpt2 on English analysis, against a plain peft loop with fixed padding, on one thread.

The peer pads only to the longest training row, and has the same precision and batch size in training.
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random

import torch
import transformers
from comparison import compare

from morphlab.data.augment.base import NoAugmentation
from morphlab.data.grouping import in_batches
from morphlab.data.morphology.downloads import data_folder
from morphlab.data.morphology.prompts import IGNORED, PromptData
from morphlab.data.morphology.reader import read_rows
from morphlab.data.morphology.rows import TASKS, Splits
from morphlab.models.devices import has_bfloat16
from morphlab.models.prefix import PrefixGenerator
from morphlab.training.prefix import PrefixModule
from morphlab.training.schedules import Linear

NAME, BATCH, STEPS, PROMPTS, PEER_BATCH = "distilbert/distilgpt2", 5, 20, 192, 64
PEER = "plain peft, fixed padding"


def measure() -> list[dict]:
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    rows = list(read_rows(data_folder() / "mrl2022/analysis/eng.trn", TASKS["analysis"], answers=True))
    source = Splits(rows, [], [], hashes={})
    data = PromptData(source, "analysis", 0, partial(NoAugmentation, n=0), NAME, BATCH, epochs=1)
    module = PrefixModule(data, NAME, 5, 512, Linear(0, 1), 2e-3, (0.9, 0.999), 0.0)
    theirs = _training(module, _padded(data), lambda batch: module.model(**batch).loss)
    if has_bfloat16("cpu"):
        module.model.get_base_model().to(torch.bfloat16)  # as the module does in `setup`
    ours = _training(module, data.epoch(0, 0), lambda batch: torch.div(*module.loss(batch)))
    module.model.float()
    return [
        compare("Prefix-tuning", PEER, "rows/s", ours, theirs),
        compare("Generating with a prefix, greedy", PEER, "rows/s", *_generation(module, data)),
    ]


def _padded(data: PromptData) -> list[dict]:
    length, prompter, batches = data.longest()[1], data.prompter, []
    for examples in in_batches(Random(0).sample(data.train, BATCH * (STEPS + 1)), BATCH):
        ids, labels = torch.full((BATCH, length), prompter.end), torch.full((BATCH, length), IGNORED)
        mask = torch.zeros_like(ids)
        for row, prompt in enumerate(prompter.prompts(examples)):
            tokens = torch.tensor(prompt + prompter.continuations(examples)[row])
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
            labels[row, len(prompt) : len(tokens)] = tokens[len(prompt) :]
        batches.append({"input_ids": ids, "attention_mask": mask, "labels": labels})
    return batches


def _training(module: PrefixModule, batches: object, loss: Callable) -> float:
    optimizer, times = (
        torch.optim.AdamW(module.model.prompt_encoder.parameters(), **module.adamw, fused=True),
        [],
    )
    for _, batch in zip(range(STEPS + 1), batches, strict=False):
        with torch.autocast("cpu", enabled=has_bfloat16("cpu")):
            value = loss(batch)
        value.backward()
        optimizer.step()
        optimizer.zero_grad()
        times.append(time.process_time())
    return BATCH * STEPS / (times[-1] - times[0])


def _generation(module: PrefixModule, data: PromptData) -> tuple[float, float]:
    examples, model, end = Random(0).sample(data.train, PROMPTS), module.model.eval(), data.prompter.end
    generator = PrefixGenerator(model, NAME, module.longest)
    length = max(map(len, data.prompter.prompts(data.train)))
    start = time.process_time()
    generator.generate(examples, beam=1)
    middle = time.process_time()
    for prompts in in_batches(data.prompter.prompts(examples), PEER_BATCH):
        ids = torch.tensor([[end] * (length - len(prompt)) + prompt for prompt in prompts])
        model.generate(
            input_ids=ids, attention_mask=ids != end, max_new_tokens=module.longest, pad_token_id=end
        )
    return PROMPTS / (middle - start), PROMPTS / (time.process_time() - middle)


if __name__ == "__main__":
    measure()
