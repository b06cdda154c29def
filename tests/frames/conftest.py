import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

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
