"""Jobs in a sweep. Each leaves a record in Hydra's sweep folder, wherever it ran, and the end lists them."""

import json
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hydra.conf import HydraConf
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.experimental.callback import Callback
from omegaconf import DictConfig, OmegaConf

from morphlab.cli.console import progress_bars, show_notes
from morphlab.cli.printing import print_table
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.runs.identity import digest
from morphlab.runs.objective import direction, objective

RECORD, ABOUT = "outcome.json", "sweep.json"
BEST, DIRECTION = "optimization_results.yaml", "hydra.sweeper.direction"


def job(config: DictConfig, hydra: HydraConf) -> float | None:
    """Do a job and record how it went. Return its objective if the sweeper searches, and None if it fails."""
    from morphlab.cli.summary import headline
    from morphlab.runs.job import leads, run_job

    show_notes()
    sweep = json.loads(Path(hydra.sweep.dir, ABOUT).read_bytes())
    own = [override for override in _bare(hydra.overrides.task) if override not in sweep["overrides"]]
    record = {"job": " ".join(own or sweep["overrides"]), "score": "", "error": ""}
    value = None
    print(f"Job {hydra.job.num}: {record['job']}", file=sys.stderr)
    try:
        with progress_bars(config.trainer.enable_progress_bar):
            outcome = run_job(config, dict(hydra.runtime.choices), sweep["name"])
        if outcome and _searches(hydra):
            value = objective(outcome.metrics, config.objective)
    except Exception as error:
        expected = isinstance(error, UserError | OSError)
        record["error"] = str(error) if expected else repr(error)
        print(f"Error: {error}" if expected else traceback.format_exc(), file=sys.stderr)
    else:
        if outcome is None:
            return None
        record["run"] = f"{outcome.path}{' (already finished)' * outcome.finished_before}"
        record["score"] = headline(outcome.metrics) if value is None else f"{config.objective} {value:.3f}"
    if leads():
        write_text(Path(hydra.runtime.output_dir) / RECORD, json.dumps(record))
    return value


def _searches(hydra: HydraConf) -> bool:
    """Whether the sweeper reads what the jobs return, as all but Hydra's own do."""
    return hydra.runtime.choices["hydra/sweeper"] != "basic"


@contextmanager
def launcher_errors() -> Iterator[None]:
    """Turn a launcher's error into a message. It raises only for a job that was refused or killed."""
    try:
        yield
    except Exception as error:
        if str(error) == "No trials are completed yet.":  # Optuna's
            raise UserError("Every trial of the search failed, for the reasons above.") from None
        if not type(error).__module__.startswith(("joblib", "submitit")):
            raise
        raise UserError(
            f"The launcher lost a job: {str(error).strip()}\nThe same command does what is unfinished."
        ) from None


class Listing(Callback):
    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        hydra = config.hydra
        if hydra.launcher._target_.endswith("SlurmLauncher") and not shutil.which("sbatch"):
            sys.exit("Error: There is no sbatch here. Run this on the cluster, or use hydra/launcher=joblib.")
        directed = any(line.lstrip("+").startswith(f"{DIRECTION}=") for line in hydra.overrides.hydra)
        if OmegaConf.select(config, DIRECTION) and not directed:  # Optuna would minimise any score
            hydra.sweeper.direction = direction(config.objective)
        self.folder = Path(hydra.sweep.dir)
        # Named for its overrides, so that jobs done by a later attempt join the same sweep.
        label = hydra.runtime.choices.get("experiment") or "sweep"
        overrides = _bare(hydra.overrides.task)
        name = f"{label}-{digest({'overrides': sorted(overrides)})}"
        write_text(self.folder / ABOUT, json.dumps({"name": name, "overrides": overrides}))
        for stale in self.folder.glob(f"*/{RECORD}"):
            stale.unlink()

    def on_multirun_end(self, config: DictConfig, **_: Any) -> None:
        paths = sorted(self.folder.glob(f"*/{RECORD}"), key=lambda path: path.parent.name.zfill(9))
        records = [json.loads(path.read_bytes()) for path in paths]
        if rows := [[record["job"], record["score"], record.get("run", "FAILED")] for record in records]:
            print_table(["job", "dev", "run"], rows)
        if (self.folder / BEST).exists():
            best: Any = OmegaConf.load(self.folder / BEST)
            chosen = " ".join(f"{key.lstrip('+')}={value}" for key, value in best.best_params.items())
            print(f"The best dev {config.objective} is {best.best_value:.3f}, with {chosen}")
        if failed := [f"  {record['job']}: {record['error']}" for record in records if record["error"]]:
            sys.exit("\n".join([f"{len(failed)} of {len(records)} jobs failed:", *failed]))


def _bare(overrides: Any) -> list[str]:
    """Return overrides unresolved, in one spelling, and without what `prepare` added."""
    parsed = OverridesParser.create().parse_overrides([*map(str, OmegaConf.to_container(overrides) or [])])
    lines = (
        one.input_line if one.is_sweep_override() else f"{one.key_or_group}={one.get_value_element_as_str()}"
        for one in parsed
    )
    return [str(line).removeprefix("++").replace("'", "") for line in lines]
