import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.api.fillers import chat
from morphlab.core.errors import UserError
from morphlab.data.frames.frame import Frame
from morphlab.fillers.chat.replies import read_candidates

FRAMES = [Frame(f"Umfana {n} ", " ibhola.") for n in range(4)]


@pytest.fixture
def ask(tmp_path):
    def words(frames=FRAMES, name="some-model", **settings):
        filler = chat(name, cache=str(tmp_path / "replies"), **settings)
        return [[word for word, _ in fills] for fills in filler.propose(frames, 10)]

    return words


@pytest.mark.parametrize(
    "reply",
    [
        '["a", "b"]',
        '{"tokens": ["a", " b"]}',
        'Here you are:\n```json\n{"text": "x <mask> y", "predictions": ["a", "b"]}\n```',
        '{"results": [{"token": 7, "token_str": "a", "score": 0.6}, {"word": "b", "score": 0.1}]}',
        '{"a": 0.6, "b": 0.1}',
        '{"1": "a", "2": "b"}',
        '{"top": [["a", 0.6], ["b", 0.1]]}',
    ],
)
def test_candidates_are_found_in_any_shape_of_json(reply):
    assert read_candidates(reply) == ["a", "b"]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I think it is a.",
        '{"tokens": ["a", "b',
        '{"error": "no"}',
        '{"note": "I cannot say"}',
        "[" * 9999,
    ],
    ids=range(6),
)
def test_other_replies_have_no_candidates(reply):
    assert read_candidates(reply) == []


@given(
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["word", "token", "x"]), inner),
        max_leaves=8,
    )
)
def test_no_json_gives_a_candidate_that_would_break_a_row(value):
    for word in read_candidates(json.dumps(value)):
        assert not set(word.encode()) & set(b"\t\r\n")


def test_the_request_has_the_paper_s_prompt_json_mode_and_the_examples(server, ask, tmp_path):
    examples = "Abafana ___.\tbadlala\nAbafana ___.\tbafunda\nUmfana 0 ___ ibhola.\tsecret\n"
    (tmp_path / "shots.tsv").write_text(examples)
    server.answer = lambda frame: '["ufunda", "Ufunda", "udlala", "ufunda"]'
    assert ask(FRAMES[:1], examples=str(tmp_path / "shots.tsv")) == [["ufunda", "udlala"]]
    (request,) = server.requests
    system, *turns = (message["content"] for message in request["messages"])
    assert "return the 10 most likely tokens which the mask could be. Respond in JSON." in system
    assert turns == ["Abafana <mask>.", '{"tokens": ["badlala", "bafunda"]}', "Umfana 0 <mask> ibhola."]
    assert (request["model"], request["response_format"]) == ("some-model", {"type": "json_object"})
    assert request["authorization"] == f"Bearer {server.key}"


def test_requests_run_side_by_side_and_keep_their_order(server, ask):
    all_waiting = threading.Barrier(len(FRAMES), timeout=30)

    def answer(frame):
        all_waiting.wait()
        return json.dumps([frame.split()[1]])

    server.answer = answer
    assert ask(retries=0) == [["0"], ["1"], ["2"], ["3"]]


def test_rate_limits_and_server_errors_are_waited_out(server, ask):
    answers = iter([(429, "{}"), (503, "{}"), (429, "{}"), '["udlala"]'])
    server.answer = lambda frame: next(answers)
    assert ask(FRAMES[:1]) == [["udlala"]]


def test_a_stopped_run_resumes_without_asking_twice(server, ask):
    server.answer = lambda frame: (429, "{}") if "2" in frame else "unusable" if "1" in frame else '["a"]'
    with pytest.raises(UserError, match="Check your quota"):
        ask(concurrency=1, retries=1)
    server.requests.clear()
    server.answer = lambda frame: '["b"]'
    assert ask()[:3] == [["a"], [], ["b"]]
    assert len(server.requests) <= 2
    assert ask(name="another-model") == [["b"]] * 4


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ((404, "{}"), "Check the model's name"),
        ((500, "oops"), "Error code: 500"),
        ((200, "<html>"), "not a chat completion"),
        ((200, '{"error": "busy"}'), "not a chat completion"),
        (["a list of parts"], "not a chat completion"),
    ],
)
def test_a_failed_request_is_an_error_and_is_not_cached(server, ask, tmp_path, answer, complaint):
    server.answer = lambda frame: answer
    with pytest.raises(UserError, match=complaint):
        ask(retries=0)
    assert not list(tmp_path.rglob("*.txt"))


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ({"message": {"content": '{"tokens": ["a", "b'}, "finish_reason": "length"}, "max_completion_tokens"),
        ({"message": {"content": None}, "finish_reason": "length"}, "cut off"),
        ({"message": {"content": None, "refusal": "No."}, "finish_reason": "stop"}, "refused"),
        ({"message": {"content": ""}, "finish_reason": "content_filter"}, "refused"),
    ],
)
def test_a_reply_that_was_cut_off_or_refused_is_neither_scored_nor_cached(server, ask, choice, complaint):
    server.answer = lambda frame: choice
    with pytest.raises(UserError, match=complaint):
        ask()
    assert ask(unanswered="miss") == [[]] * 4
    server.answer = lambda frame: '["a"]'
    assert ask() == [["a"]] * 4


def test_a_run_and_fill_send_the_same_options_to_a_model_that_exists(server, launch, morphlab, tmp_path):
    from openai.types.shared import chat_model

    launch("task=frames", "model=chat", "data.rows=10", f"runs={tmp_path}")
    name = server.requests[0]["model"]
    assert Path(chat_model.__file__).read_text().count(f'"{name}"') == 1  # twice, if it is to be shut down
    morphlab("fill", f"chat:{name}", "Umfana ___.", env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)})
    run, fill = ({**request, "messages": None} for request in (server.requests[0], server.requests[-1]))
    assert run == fill and "max_completion_tokens" in run and not {"max_tokens", "temperature"} & set(run)


def test_a_key_that_the_server_quotes_is_hidden(server, ask):
    server.answer = lambda frame: (401, json.dumps({"error": {"message": f"Wrong key: {server.key}"}}))
    with pytest.raises(UserError, match="Check OPENAI_API_KEY") as raised:
        ask()
    assert server.key not in str(raised.value)
    assert raised.value.__context__ is None


def test_a_url_that_holds_a_secret_is_refused_without_repeating_it(server, ask):
    with pytest.raises(UserError, match="no password") as raised:
        ask(base_url=server.url.replace("//", "//me:hunter2@"))
    assert "hunter2" not in str(raised.value)
    assert not server.requests


@pytest.fixture
def transformers_serve(tiny_gpt, tmp_path):
    """A real server, whose tiny model has learnt one reply."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder = shutil.copytree(tiny_gpt, tmp_path / "chat-model")
    network, tokenizer = AutoModelForCausalLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    tokenizer.chat_template = "{{ messages[-1].content }}"
    ids = tokenizer(FRAMES[0].sentence() + '["udlala", "ufunda"]<|endoftext|>', return_tensors="pt").input_ids
    optimizer = torch.optim.Adam(network.parameters(), 0.02)
    for _ in range(100):
        network(ids, labels=ids).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    network.generation_config.eos_token_id = tokenizer.eos_token_id
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--device", "cpu"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with subprocess.Popen(
        [*command, "--host", address[0], "--port", str(address[1])], env=offline
    ) as process:
        try:
            for _ in range(3000):
                with socket.socket() as probe:
                    if process.poll() is not None or probe.connect_ex(address) == 0:
                        break
                time.sleep(0.1)
            yield str(folder), "http://{}:{}/v1".format(*address)
        finally:
            process.kill()


def test_a_real_server_fills_a_frame(transformers_serve, ask, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    name, url = transformers_serve
    options = {"temperature": 0, "max_completion_tokens": 30}
    frames = [FRAMES[0], Frame("Never seen ", ".")]
    assert ask(frames, name, base_url=url, options=options, retries=0, unanswered="miss") == [
        ["udlala", "ufunda"],
        [],
    ]
