"""Masked-LM training of zulberta_small: our packed rows against `transformers`' Trainer on padded sentences.

Both train the same network on the same text, on one thread, in the same precision. The peer has its fastest
settings here: sentences grouped by length, fused AdamW, plain attention, and text tokenized beforehand.
"""

import io
import random
import time
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers
from comparison import compare
from omegaconf import OmegaConf

from morphlab.core.devices import has_bfloat16
from morphlab.data.corpus.build import build_from_documents
from morphlab.data.corpus.store import parts
from morphlab.data.downloads import data_folder
from morphlab.fillers.masked.token_files import Tokens, train_tokenizer
from morphlab.runs import settings
from morphlab.runs.tasks.mlm import NOT_FOR_THE_MODULE
from morphlab.training.clock import Clock
from morphlab.training.fit import fit
from morphlab.training.registry import datamodule

LINES, WARM_UP, TOKENS = 12_000, 3, 130_000
PEER_BATCH, PEER_ATTENTION = 32, "eager"


class Meter:
    """Real tokens a CPU second, between the training steps of a network."""

    def __init__(self, network: Any) -> None:
        self.steps: list[tuple[float, int]] = []
        network.register_forward_pre_hook(self._note, with_kwargs=True)

    def rate(self) -> float:
        times, tokens = zip(*self.steps[WARM_UP:], strict=True)
        return sum(tokens[:-1]) / (times[-1] - times[0])

    def _note(self, network: Any, arguments: Any, named: dict[str, Any]) -> None:
        if network.training:
            real = named["input_ids"] != network.config.pad_token_id
            self.steps.append((time.process_time(), int(real.sum())))


def measure() -> list[dict[str, Any]]:
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    recipe = OmegaConf.to_container(OmegaConf.load(files("morphlab.conf") / "model/zulberta_small.yaml"))
    with TemporaryDirectory() as scratch:
        folder, (name, lines) = Path(scratch), _text()
        corpus = build_from_documents(parts(name, name, lines), folder / "corpus", "zul", clean=False)
        tokens = Tokens(folder / "tokens", corpus)
        tokens.write(train_tokenizer(corpus, recipe["vocabulary"]))
        data = datamodule(**recipe["batches"], source=tokens, seed=0)
        own = {key: value for key, value in recipe.items() if key not in NOT_FOR_THE_MODULE}
        ours = _ours(settings.build(own, "model", data), data, folder)
        peer = _peer(settings.build(own, "model", data).network, data, folder)
    return [compare(f"Training zulberta_small on {name}", "transformers Trainer", "tokens/s", ours, peer)]


def _text() -> tuple[str, list[str]]:
    """Without the data folder, made-up words that are varied enough to fill the vocabulary."""
    choose, paths = random.Random(0), sorted((data_folder() / "zulu" / "text").glob("*.txt"))
    if paths:
        lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
        return "Zulu text", choose.sample(lines, LINES)
    syllables = [consonant + vowel for consonant in "bdfghklmnpstwyz" for vowel in "aeiou"]
    words = ["".join(choose.choices(syllables, k=choose.randint(2, 4))) for _ in range(30_000)]
    return "generated words", [" ".join(choose.choices(words, k=choose.randint(3, 27))) for _ in range(LINES)]


def _ours(module: Any, data: Any, folder: Path) -> float:
    meter, steps = Meter(module.network), TOKENS // (data.size * data.length)
    fit(
        module,
        data,
        {"max_steps": steps, "devices": 1, "num_nodes": 1, "precision": "auto", "enable_progress_bar": False},
        accelerator="cpu",
        checkpoint=folder / "last.ckpt",
        checkpoint_seconds=120,
        curves=folder / "curves.csv",
        clock=Clock(folder / "timings.json"),
        logger=None,
    )
    return meter.rate()


def _peer(network: Any, data: Any, folder: Path) -> float:
    lines = list(data.tokens.corpus.lines("train"))
    rows = data.tokenizer(lines, truncation=True, max_length=data.length).input_ids
    network.set_attn_implementation(PEER_ATTENTION)
    meter = Meter(network)
    arguments = transformers.TrainingArguments(
        folder / "peer",
        per_device_train_batch_size=PEER_BATCH,
        max_steps=50 * max(1, round(TOKENS * len(rows) / sum(map(len, rows)) / PEER_BATCH / 50)),
        train_sampling_strategy="group_by_length",  # sorts 50 batches at a time, so the steps are fifties
        optim="adamw_torch_fused",
        max_grad_norm=0,
        use_cpu=True,
        bf16=has_bfloat16("cpu"),
        save_strategy="no",
        logging_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    collator = transformers.DataCollatorForLanguageModeling(data.tokenizer, mlm_probability=data.rate)
    with redirect_stdout(io.StringIO()):
        transformers.Trainer(network, arguments, collator, [{"input_ids": ids} for ids in rows]).train()
    return meter.rate()


if __name__ == "__main__":
    measure()
