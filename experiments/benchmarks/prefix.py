"""Prefix-tuning distilgpt2 on English analysis, against a plain peft loop with fixed padding, on one thread.

The peer pads only to the longest row. It is timed in float32, as it loads, and in bfloat16 where the
hardware has it, each with the faster kind of attention.
"""

import time
from collections.abc import Callable, Iterable
from itertools import batched, islice
from random import Random
from typing import Any

import peft
import torch
import transformers
from comparison import compare

from morphlab.core.devices import has_bfloat16
from morphlab.data.downloads import data_folder
from morphlab.data.morphology.reader import read_rows
from morphlab.data.morphology.rows import TASKS
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import NoAugmentation
from morphlab.learners.learner import Training
from morphlab.learners.prefix.base_model import adapt
from morphlab.learners.prefix.prefix import Prefix
from morphlab.learners.prefix.prefix_module import PrefixModule
from morphlab.learners.prefix.prefix_stream import PromptData
from morphlab.learners.prefix.prompter import IGNORED
from morphlab.training.schedules import Linear

NAME, BATCH = "distilbert/distilgpt2", 5
OUR_STEPS, PEER_STEPS = 250, 6
"""Ours also train the prefix that both sides generate with, until its answers come to an end."""
OUR_PROMPTS, PEER_PROMPTS = 384, 128
PEER = "plain peft with fixed padding"
ATTENTION = {"float32": ["sdpa"], "bfloat16": ["sdpa", "eager"]}


def measure() -> list[dict]:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    transformers.logging.set_verbosity_error()
    rows = list(read_rows(data_folder() / "mrl2022/analysis/eng.trn", TASKS["analysis"], answers=True))
    examples = [Example.of(row, "analysis") for row in rows]
    data = PromptData(examples, Training(0, [], NoAugmentation, None), NAME, BATCH, epochs=1)
    module = PrefixModule(data, NAME, 5, 512, Linear(0, 1), 2e-3, (0.9, 0.999), 0.0)
    precisions = [*ATTENTION][: 1 + has_bfloat16("cpu")]
    adapt(module.model.get_base_model(), torch.device("cpu"), has_bfloat16("cpu"))
    batches = islice(data.epoch(0, 0), OUR_STEPS + 1)
    training = _training(module.model, batches, lambda _, batch: torch.div(*module.loss(batch)))
    learner = Prefix(module.model.eval(), NAME, module.longest)
    start = time.process_time()
    learner.propose(Random(0).sample(data.train, OUR_PROMPTS), 1)
    generation = OUR_PROMPTS / (time.process_time() - start)

    works = {
        "Prefix-tuning": (training, _peer_training),
        "Generating with a prefix": (generation, _peer_generation),
    }
    return [
        compare(
            work,
            f"{PEER}, {precision}",
            "rows/s",
            ours,
            max(
                theirs(_peer(module, precision, kind), data, module.longest) for kind in ATTENTION[precision]
            ),
        )
        for work, (ours, theirs) in works.items()
        for precision in precisions
    ]


def _peer(module: PrefixModule, precision: str, attention: str) -> Any:
    """The model as `transformers` and peft make it, with our trained prefix."""
    base = transformers.AutoModelForCausalLM.from_pretrained(
        NAME, dtype=precision, attn_implementation=attention
    )
    model = peft.get_peft_model(base, module.model.active_peft_config)
    model.prompt_encoder.load_state_dict(module.model.prompt_encoder.state_dict())
    return model


def _training(model: Any, batches: Iterable, loss: Callable) -> float:
    optimizer, times = torch.optim.AdamW(model.prompt_encoder.parameters(), 2e-3, fused=True), []
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: Linear(20, 1)(step, OUR_STEPS + 1))
    for batch in batches:
        with torch.autocast("cpu", enabled=model.get_base_model().dtype == torch.bfloat16):
            value = loss(model, batch)
        value.backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        times.append(time.process_time())
    return BATCH * (len(times) - 1) / (times[-1] - times[0])


def _peer_training(model: Any, data: PromptData, _: int) -> float:
    length, prompter, batches = data.longest()[1], data.prompter, []
    for examples in batched(Random(0).sample(data.train, BATCH * (PEER_STEPS + 1)), BATCH):
        ids, labels = torch.full((BATCH, length), prompter.end), torch.full((BATCH, length), IGNORED)
        mask = torch.zeros_like(ids)
        for row, (prompt, answer) in enumerate(
            zip(prompter.prompts(examples), prompter.continuations(examples), strict=True)
        ):
            end = len(prompt) + len(answer)
            ids[row, :end], mask[row, :end] = torch.tensor(prompt + answer), 1
            labels[row, len(prompt) : end] = torch.tensor(answer)
        batches.append({"input_ids": ids, "attention_mask": mask, "labels": labels})
    return _training(model, batches, lambda model, batch: model(**batch).loss)


def _peer_generation(model: Any, data: PromptData, longest: int) -> float:
    prompts, end = data.prompter.prompts(data.train), data.prompter.end
    length = max(map(len, prompts))
    ids = torch.tensor([[end] * (length - len(p)) + p for p in Random(0).sample(prompts, PEER_PROMPTS)])
    model.get_output_embeddings().requires_grad_()  # or torch copies these weights for each row, in bfloat16
    start = time.process_time()
    model.eval().generate(input_ids=ids, attention_mask=ids != end, max_new_tokens=longest, pad_token_id=end)
    return PEER_PROMPTS / (time.process_time() - start)


if __name__ == "__main__":
    measure()
