import logging
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests run side by side

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets."""
    if not os.environ.get("MORPHLAB_DATA"):
        pytest.skip("needs the public data sets: set MORPHLAB_DATA")
    return Path(os.environ["MORPHLAB_DATA"])


@pytest.fixture
def morphlab(tmp_path):
    """Run the installed command in a real process, in the test's folder."""

    def run(*args, check=True, **options):
        command = [str(Path(sys.executable).with_name("morphlab")), *map(str, args)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(autouse=True)
def _fresh_logging():
    """A command run in this process leaves a handler on the test's captured stream."""
    yield
    log = logging.getLogger("morphlab")
    log.handlers, log.propagate = [], True


@pytest.fixture(scope="session")
def launch():
    """`python run.py ...` in this process, which saves importing torch again. An error is a SystemExit."""
    from morphlab.cli.run import launch

    def run(*overrides):
        with mock.patch.object(sys, "argv", ["run.py"]):
            launch([*map(str, overrides), "trainer.enable_progress_bar=false"], Path(__file__).parents[1])

    return run


@pytest.fixture(scope="session")
def tiny():
    """Overrides for a character model that trains in a moment."""
    return [
        "model.network.width=16",
        "model.network.feed_forward=16",
        "model.network.layers=1",
        "model.batches.size=8",
        "model.beam=1",
        "trainer.max_steps=4",
    ]


@pytest.fixture(scope="session")
def tiny_mlm():
    """Overrides for a masked language model that trains in a moment."""
    network = [f"model.network.{size}" for size in ("layers=1", "width=16", "heads=2", "feed_forward=16")]
    sizes = [
        "model.vocabulary=300",
        "model.batches.size=4",
        "model.batches.length=64",
        "model.filler.width=8",
    ]
    return ["task=mlm", "data=sample", "data.rows=200", *network, *sizes, "trainer.max_steps=4"]


@pytest.fixture(scope="session")
def tiny_gpt(tmp_path_factory):
    """A folder with a small random GPT-2 whose tokens are bytes."""
    import torch
    from tokenizers.pre_tokenizers import ByteLevel
    from transformers import GPT2Config, GPT2LMHeadModel, GPT2Tokenizer

    folder = tmp_path_factory.mktemp("gpt")
    tokens = [*sorted(ByteLevel.alphabet()), "<|endoftext|>"]
    GPT2Tokenizer(vocab={token: i for i, token in enumerate(tokens)}, merges=[]).save_pretrained(folder)
    torch.manual_seed(0)
    size = {"n_embd": 16, "n_layer": 2, "n_head": 2, "n_positions": 256, "initializer_range": 0.3}
    GPT2LMHeadModel(GPT2Config(vocab_size=len(tokens), **size)).save_pretrained(folder)
    return folder
