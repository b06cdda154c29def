"""What `logger=wandb` logs, read back from W&B's offline files, and the dashboard on a loopback server."""

import csv
import json
import os
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest import mock

import pytest
import wandb
from wandb.proto.wandb_internal_pb2 import Record

from morphlab.cli.dashboard import dashboard
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.learners.transformer.character_module import CharacterModule
from morphlab.runs.run_folder import RunFolder
from morphlab.runs.wandb.client import connecting
from morphlab.runs.wandb.tracker import WandbTracker

OFFLINE = ["logger=wandb", "logger.offline=true", "trainer.log_every_n_steps=2"]
BLOCK, HEADER = 32768, struct.Struct("<IHB")


class Server(BaseHTTPRequestHandler):
    """As much of W&B's GraphQL as saving a view needs."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        view = request.get("variables") or {}
        reply = {"data": {"viewer": {"id": "1", "entity": "team", "username": "user"}}}
        if "messages" in request:  # a chat model, which quotes the key back
            reply = {"choices": [{"message": {"content": json.dumps(self.headers["Authorization"].split())}}]}
        elif view.get("projectName") == "missing":
            reply = {"errors": [{"message": "project not found"}]}
        elif "upsertView" in request["query"]:
            reply = {"data": {"upsertView": {"view": {"id": "2", "name": view["name"]}, "inserted": True}}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path):
    """Every address that W&B knows leads here, and its own files go into the test's folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server, mock.patch.dict(os.environ):
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        for name in [name for name in os.environ if name.startswith("WANDB_")]:
            del os.environ[name]
        os.environ.update(
            {f"WANDB_{kind}_DIR": str(tmp_path / ".wandb") for kind in ("CACHE", "CONFIG", "DATA")},
            WANDB_BASE_URL=server.url,
            WANDB_X_STATS_COREWEAVE_METADATA_BASE_URL=server.url,
            WANDB_X_DISABLE_STATS="true",
            WANDB_X_DISABLE_META="true",
            WANDB_ERROR_REPORTING="false",
            NETRC=str(tmp_path / ".netrc"),
        )
        yield server
        wandb.teardown()
        server.shutdown()


def records(path):
    """A .wandb file is a LevelDB log: records in pieces, none of which crosses a block."""
    data, at, record = path.read_bytes(), HEADER.size, b""
    while at < len(data):
        _, length, piece = HEADER.unpack_from(data, at)
        at += HEADER.size + length
        record += data[at - length : at]
        if piece in (1, 4):  # whole, or last
            yield Record.FromString(record)
            record = b""
        if -at % BLOCK < HEADER.size:
            at += -at % BLOCK


def values(items):
    return {item.key or ".".join(item.nested_key): json.loads(item.value_json) for item in items}


def logged(run):
    """What each attempt at a run logged, in order."""
    attempts = []
    for path in sorted(run.glob("wandb/offline-run-*/*.wandb"), key=lambda path: path.stat().st_mtime_ns):
        found = list(records(path))
        *_, opened = [r.run for r in found if r.HasField("run")]
        attempts.append(
            SimpleNamespace(
                run=opened,
                config=values(opened.config.update),
                history=[values(r.history.item) for r in found if r.HasField("history")],
                summary=values(item for r in found for item in r.summary.update),
                axes={r.metric.name: r.metric.step_metric for r in found if r.metric.step_metric},
                exit_code=next(r.exit.exit_code for r in found if r.HasField("exit")),
                kinds={r.WhichOneof("record_type") for r in found},
                tables={
                    table.parent.name: json.loads(table.read_bytes())
                    for table in path.parent.glob("files/media/table/*/predictions*.json")
                },
            )
        )
    return attempts


def curve(attempt, name):
    return [(row[attempt.axes[name]], row[name]) for row in attempt.history if name in row]


def check_curves(attempt, run):
    points = list(csv.DictReader((run / "curves.csv").read_text().splitlines()))
    for name in {"train/loss", "dev/loss", *(point["name"] for point in points)}:
        saved = [
            (int(p["step"]), pytest.approx(float(p["value"]), abs=1e-5)) for p in points if p["name"] == name
        ]
        assert saved and curve(attempt, name) == saved


def test_a_sweep_is_a_group_of_runs_each_logged_once_on_any_number_of_devices(
    launch, toy, finished, server, loopback
):
    launch("-m", "trainer.devices=2,1", "task=analysis", "augment.n=10", *toy, *OFFLINE)
    attempts = []
    for run, metrics in finished().items():
        (attempt,) = logged(run)
        attempts.append(attempt)
        assert (attempt.run.display_name, attempt.run.job_type) == (run.name, metrics["task"])
        assert attempt.config["model"] == "transformer" and attempt.config["settings"]["augment"]["n"] == 10
        assert attempt.exit_code == 0 and not attempt.kinds & {"stats", "output_raw", "environment"}
        check_curves(attempt, run)
        for split in ("dev", "test"):
            subsets = metrics[split].pop("subsets")
            assert {key: attempt.summary[f"{split}/{key}"] for key in metrics[split]} == metrics[split]
            assert attempt.summary[f"{split}/unseen_lemmas/f1"] == subsets["unseen_lemmas"]["f1"]
            table = attempt.tables[split]
            rows = [line.split("\t") for line in (run / f"predictions/{split}.tsv").read_text().splitlines()]
            assert table["columns"] == ["input", "prediction", "gold", "correct"]
            assert sorted(row[:2] for row in table["data"]) == sorted(
                [" | ".join(r[:-1]), r[-1]] for r in rows
            )
            assert all(correct == (answer == gold) for _, answer, gold, correct in table["data"])
    first, second = (attempt.run for attempt in attempts)
    assert first.run_group == second.run_group != "" and first.run_id != second.run_id
    assert not server.requests


def test_a_masked_model_logs_the_same_curves_and_frames_log_precision_at_k(
    launch, tiny_mlm, finished, tmp_path
):
    launch(*tiny_mlm, "accelerator=cpu", f"runs={tmp_path}", *OFFLINE)
    (trained,) = finished()
    check_curves(*logged(trained), trained)
    frames = ["task=frames", "model=trained", f"model.path={trained}", "data.rows=200"]
    launch(*frames, "accelerator=cpu", f"runs={tmp_path}", *OFFLINE)
    (run,) = finished().keys() - {trained}
    (attempt,), scores = logged(run), finished()[run]["test"]
    assert curve(attempt, "test/p_at_k") == [(k, scores[f"p_at_{k}"]) for k in range(1, 11)]
    correct = [row[-1] for row in attempt.tables["test"]["data"]]
    assert correct == sorted(correct) and 100 * sum(correct) / scores["n"] == attempt.summary["test/p_at_1"]
    assert scores["p_at_10"] > scores["p_at_1"]


def test_a_chat_model_s_key_does_not_reach_the_run(launch, server, tmp_path):
    os.environ.update(OPENAI_API_KEY="sk-made-up-for-the-tests", OPENAI_BASE_URL=server.url)
    launch("task=frames", "model=chat", "data.rows=10", f"runs={tmp_path}", *OFFLINE)
    wandb.teardown()
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert list(tmp_path.rglob("*.wandb")) and b"Bearer, ***" in written
    assert b"sk-made-up" not in written


def test_a_resumed_job_continues_its_run_in_its_group(launch, toy, finished):
    sweep, loss = ["-m", "augment.n=0", *toy, "trainer.max_steps=8", *OFFLINE], CharacterModule.loss

    def failing(module, batch):
        if module.global_step == 5:
            raise OSError("the disk has gone")
        return loss(module, batch)

    with (
        mock.patch.object(CharacterModule, "loss", failing),
        pytest.raises(SystemExit, match="disk has gone"),
    ):
        launch(*sweep)
    launch(*sweep)
    launch(*sweep)
    (run,) = finished()
    broken, resumed = logged(run)
    assert (broken.exit_code, resumed.exit_code) == (1, 0)
    assert (broken.run.run_id, broken.run.run_group) == (resumed.run.run_id, resumed.run.run_group)
    assert [[step for step, _ in curve(attempt, "train/loss")] for attempt in (broken, resumed)] == [
        [2, 4],
        [6, 8],
    ]


def test_a_finished_run_is_logged_later_and_its_text_can_be_kept_back(launch, toy, finished):
    launch(*toy)
    launch(*toy, *OFFLINE, "logger.predictions=false")
    ((run, metrics),) = finished().items()
    (attempt,) = logged(run)
    check_curves(attempt, run)
    assert attempt.summary["test/edit_distance"] == metrics["test"]["edit_distance"] and not attempt.tables


def test_seen_rows_are_counted_and_named_and_any_listed_form_is_correct(tmp_path):
    folder = RunFolder(tmp_path / "run")
    write_text(folder.predictions / "test.gold.tsv", "burn\tPST\tburned\nburn\tPST\tburnt\n")
    write_text(folder.predictions / "test.tsv", "burn\tPST\tburnt\n" * 2)
    metrics = {"task": "completion", "settings": {}, "data_hashes": {"train": "a", "test": "a"}}
    with WandbTracker("verbs", None, None, offline=True, predictions=True) as tracker:
        tracker.catch_up(folder, "verbs", None, metrics | {"test": {"n": 2, "exact_match": 100.0}})
    (attempt,) = logged(folder.path)
    assert (attempt.run.display_name, attempt.summary["test/seen"]) == ("verbs (test seen)", 2)
    assert attempt.tables["test"]["data"] == [["burn | PST", "burnt", "burnt", True]] * 2


def test_without_a_login_the_job_stops_before_training(launch, toy, tmp_path):
    with pytest.raises(SystemExit, match=r"wandb login.*logger\.offline=true"):
        launch(*toy, "logger=wandb")
    assert not any(tmp_path.glob("inflection-*"))


def test_by_default_wandb_neither_studies_the_machine_nor_reports_errors():
    settings = wandb.Settings()
    with mock.patch.dict(os.environ, clear=True), connecting(""):
        settings.update_from_env_vars(os.environ)
        assert not wandb.env.error_reporting_enabled()
    assert settings.x_disable_stats and settings.x_disable_meta
    assert settings.x_stats_coreweave_metadata_base_url == "http://127.0.0.1:0"


def test_the_dashboard_is_saved_with_panels_for_what_is_logged(server, capsys, monkeypatch):
    with pytest.raises(UserError, match="wandb login"):
        dashboard("clauses", None)
    monkeypatch.setenv("WANDB_API_KEY", "0" * 40)
    dashboard("clauses", None)
    assert capsys.readouterr().out.startswith(f"{server.url}/team/clauses?nw=")
    (view,) = [request["variables"] for request in server.requests if "upsertView" in request["query"]]
    assert (view["entityName"], view["projectName"]) == ("team", "clauses")
    for name in ("train/loss", "dev/exact_match", "test/f1", "test/p_at_k", "dev/predictions"):
        assert f'"{name}"' in view["spec"]
    with pytest.raises(UserError, match=r"team/missing: .*project not found"):
        dashboard("missing", None)
