import csv
import json
import re
from itertools import product

import pytest

from morphlab.api.fillers import masked
from morphlab.data.frames.frame import Frame
from morphlab.runs.report.reporting import build_report, write_report

FRAMES = "Umfana ___ ibhola.\tukhahlela\nAbafana ___ incwadi.\tBAFUNDA\nUmfana ufunda ___.\tiphepha\n"


@pytest.fixture
def evaluate(launch, tmp_path):
    (tmp_path / "frames.tsv").write_text(FRAMES)

    def run(*overrides):
        data = ["data=frames", f"data.path={tmp_path / 'frames.tsv'}"]
        launch("task=frames", *data, f"runs={tmp_path}", f"out={tmp_path / 'run'}", *overrides)
        return json.loads((tmp_path / "run" / "metrics.json").read_text())

    return run


def test_a_run_scores_whole_words_and_saves_every_frame_s_candidates(evaluate, tiny_roberta, tmp_path):
    scores = evaluate(f"model.name={tiny_roberta}", "model.passes=5")["test"]
    assert scores["p_at_5"] == scores["p_at_10"] == pytest.approx(200 / 3)
    assert all(scores["intervals"][f"p_at_{k}"] == [0, 100] for k in range(5, 11))
    rows = [line.split("\t") for line in (tmp_path / "run/predictions/test.tsv").read_text().splitlines()]
    assert rows[1][:2] == ["Abafana <mask> incwadi.", "BAFUNDA"]
    assert "bafunda" in rows[1]
    assert list(map(len, rows)) == [12, 12, 12]


def test_repeats_count_once_and_an_unusable_reply_is_a_reported_miss(evaluate, server, capsys):
    replies = {"ibhola.": '["x", "X", "x", "Ukhahlela"]', "incwadi.": "Sorry!", "<mask>.": '["iphepha"]'}
    server.answer = lambda frame: replies[frame.split()[-1]]
    scores = evaluate("model=chat")["test"]
    assert [scores[f"p_at_{k}"] for k in (1, 2, 10)] == pytest.approx([100 / 3, 200 / 3, 200 / 3])
    assert scores["unusable"] == 1
    assert "unusable replies" in capsys.readouterr().out


def test_a_failed_request_leaves_no_score_and_the_key_is_written_nowhere(evaluate, server, tmp_path, capsys):
    server.answer = lambda frame: (401, server.key) if "incwadi" in frame else json.dumps([server.key])
    with pytest.raises(SystemExit, match="A request to") as stopped:
        evaluate("model=chat", "model.concurrency=1")
    assert not list(tmp_path.rglob("metrics.json"))
    server.answer = lambda frame: '["bafunda"]'
    assert evaluate("model=chat")["test"]["p_at_1"] == pytest.approx(100 / 3)
    written = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert server.key not in "".join([*written, *capsys.readouterr(), str(stopped.value)])


def test_the_experiment_runs_models_by_languages_and_is_drawn(launch, tiny_roberta, tmp_path, capsys):
    runs = tmp_path / "runs"
    launch("experiment=frames", "data=sample", "data.rows=50", f"model.name={tiny_roberta}", f"runs={runs}")
    jobs = re.findall(r"Job \d: model=(\w+) lang=(\w+)", capsys.readouterr().err)
    assert jobs == list(product(["roberta_one_mask", "xlmr_one_mask"], ["eng", "zul"]))
    written = write_report(build_report([runs]), tmp_path / "report")
    assert {"p-at-k-test.png", "p-at-1-test.png"} <= {path.name for path in written}
    with (tmp_path / "report" / "frames.csv").open() as lines:
        rows = [(row["model"], row["lang"]) for row in csv.DictReader(lines) if row["split"] == "test"]
    # Given one model.name, the two models are the same run.
    assert rows == [("roberta_one_mask (generated)", lang) for lang in ("eng", "zul")]


def test_a_model_is_not_scored_on_blanks_cut_by_its_own_tokenizer(launch, tiny_roberta, tmp_path):
    (tmp_path / "text.zul").write_text("Umfana ufunda incwadi.\n")
    job = ["task=frames", "data=bitext", f"data.path={tmp_path / 'text'}", f"runs={tmp_path / 'runs'}"]
    with pytest.raises(SystemExit, match="own tokenizer"):
        launch(*job, f"model.name={tiny_roberta}", f"data.tokenizer={tiny_roberta}")


def predictions(run):
    return [line.split("\t") for line in (run / "predictions/test.tsv").read_text().splitlines()]


def test_the_answer_to_a_blank_inside_a_word_is_the_part_or_the_word(evaluate, tiny_roberta, tmp_path):
    (tmp_path / "frames.tsv").write_text("Umfana uk___a ibhola.\thahlel\nAbafana ___nda incwadi.\tbafunda\n")
    assert evaluate(f"model.name={tiny_roberta}", "model.passes=5")["test"]["p_at_1"] == 100
    assert [row[1] for row in predictions(tmp_path / "run")] == ["ukhahlela", "bafunda"]


@pytest.mark.parametrize("answer", ["khahlel", "ukhahlela"])
def test_one_mask_proposes_tokens_for_a_blank_inside_a_word(answer, evaluate, tiny_roberta, tmp_path):
    (tmp_path / "frames.tsv").write_text(f"Umfana u___a ibhola.\t{answer}\n")
    evaluate("model=roberta_one_mask", f"model.name={tiny_roberta}")
    (tokens,) = masked(str(tiny_roberta), one_mask=True).propose([Frame("Umfana u", "a ibhola.")], 10)
    assert predictions(tmp_path / "run")[0][1:] == ["khahlel", *(token.word for token in tokens)]


def test_a_chat_model_is_asked_the_paper_s_question_about_token_frames(
    launch, server, tiny_roberta, tmp_path
):
    (tmp_path / "text.zul").write_text("Ngiyakuthanda.\n" * 5)
    job = ["task=frames", "data=bitext", f"data.path={tmp_path / 'text'}", f"data.tokenizer={tiny_roberta}"]
    launch(*job, "model=chat", f"runs={tmp_path}", f"out={tmp_path / 'run'}")
    assert all(request["messages"][0]["content"].endswith("Respond in JSON.") for request in server.requests)
    rows = predictions(tmp_path / "run")
    assert {frame.replace("<mask>", answer) for frame, answer, *_ in rows} == {"Ngiyakuthanda."}
    assert {tuple(row[2:]) for row in rows} == {("ukhahlela", "ufunda")}
