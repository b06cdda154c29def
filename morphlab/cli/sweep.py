"""Jobs in a sweep. Each leaves a record in Hydra's sweep folder, wherever it ran, and the end lists them."""

import json
import sys
import traceback
from pathlib import Path
from typing import Any

from hydra.conf import HydraConf
from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from morphlab.cli.console import print_table, show_notes
from morphlab.errors import UserError
from morphlab.files import write_text

RECORD = "outcome.json"
HEADLINES = ("f1", "exact_match", "p_at_1", "loss")


def job(config: DictConfig, hydra: HydraConf) -> None:
    from morphlab.cli.summary import HEADINGS, figure
    from morphlab.workflows.job import run_job

    show_notes()
    record = {
        "job": " ".join(hydra.overrides.task).replace("++", "").replace("'", ""),
        "score": "",
        "error": "",
    }
    print(f"Job {hydra.job.num}: {record['job']}", file=sys.stderr)
    try:
        outcome = run_job(config, dict(hydra.runtime.choices), sweep=Path(hydra.sweep.dir).name)
    except Exception as error:
        expected = isinstance(error, UserError | OSError)
        record["error"] = str(error) if expected else repr(error)
        print(f"Error: {error}" if expected else traceback.format_exc(), file=sys.stderr)
    else:
        if outcome is None:
            return
        record["run"] = f"{outcome.path}{' (already finished)' * outcome.finished_before}"
        split = "dev" if "dev" in outcome.metrics else "test"
        scores, label = outcome.metrics.get(split, {}), " (no dev set; test)" * (split == "test")
        shown = (f"{HEADINGS[key]} {figure(scores, key)}{label}" for key in HEADLINES if key in scores)
        record["score"] = next(shown, "")
    write_text(Path(hydra.runtime.output_dir) / RECORD, json.dumps(record))


class Listing(Callback):
    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        self.folder = Path(config.hydra.sweep.dir)
        for stale in self.folder.glob(f"*/{RECORD}"):
            stale.unlink()

    def on_multirun_end(self, config: DictConfig, **_: Any) -> None:
        paths = sorted(self.folder.glob(f"*/{RECORD}"), key=lambda path: path.parent.name.zfill(9))
        records = [json.loads(path.read_bytes()) for path in paths]
        print_table(["job", "dev", "run"], [[r["job"], r["score"], r.get("run", "FAILED")] for r in records])
        if failed := [f"  {record['job']}: {record['error']}" for record in records if record["error"]]:
            sys.exit("\n".join([f"{len(failed)} of {len(records)} jobs failed:", *failed]))
