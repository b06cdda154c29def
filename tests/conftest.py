import json
import logging
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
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


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium under Playwright, whose event loop must not outlive the tests that need it."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-gpu", "--disable-quic", "--no-first-run"]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom the sandbox does not start
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags, chromium_sandbox=not is_root)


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


SENTENCES = [
    "Umfana ukhahlela ibhola",
    "Abafana bakhahlela ibhola",
    "Umfana ufunda incwadi",
    "Abafana bafunda incwadi",
]


@pytest.fixture(scope="session")
def tiny_roberta(tmp_path_factory):
    """A folder with a RoBERTa that has learnt four sentences, whose words are several tokens each."""
    import torch
    from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizer

    tokenizer = RobertaTokenizer().train_new_from_iterator(SENTENCES, 280, show_progress=False)
    batch = tokenizer([f"{sentence}." for sentence in SENTENCES], padding=True, return_tensors="pt")
    rows, masks = [], []
    for row, encoding in enumerate(batch.encodings):
        for start, end in map(encoding.word_to_tokens, range(3)):
            rows += [row] * (end - start)
            masks += [[first <= at < end for at in range(len(encoding))] for first in range(start, end)]
    ids, masked = batch.input_ids[rows], torch.tensor(masks)
    torch.manual_seed(0)
    size = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    config = RobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=66, **size, **dropout)
    network = RobertaForMaskedLM(config)
    optimizer = torch.optim.Adam(network.parameters(), 0.005)
    for _ in range(250):
        network(
            ids.masked_fill(masked, tokenizer.mask_token_id),
            batch.attention_mask[rows],
            labels=ids.masked_fill(~masked, -100),
        ).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    folder = tmp_path_factory.mktemp("roberta")
    tokenizer.save_pretrained(folder)
    network.save_pretrained(folder)
    return folder


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"authorization": self.headers["Authorization"]})
        status, content = 200, self.server.answer(request["messages"][-1]["content"])
        if isinstance(content, tuple):
            status, body = content
        elif isinstance(content, dict):
            body = json.dumps({"choices": [content]})
        else:
            body = json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A chat server on loopback. Its `answer` maps a frame to a reply, a choice, or a status and body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        server.key = "sk-made-up-for-the-tests"
        server.answer = lambda frame: '{"tokens": ["ukhahlela", "ufunda"]}'
        monkeypatch.setenv("OPENAI_API_KEY", server.key)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
