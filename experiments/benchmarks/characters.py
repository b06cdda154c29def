"""The character Transformer against yoyodyne, each as whole processes on one thread, timed in CPU seconds.

A rate is the difference between a long run and a short one, which leaves out the start-up of both sides.
"""

import csv
import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from comparison import compare

from morphlab.data.morphology.downloads import data_folder
from morphlab.models.devices import has_bfloat16

MORPHLAB = Path(sys.executable).with_name("morphlab")
YOYODYNE = Path(__file__).parents[2] / ".venv-peer/bin/yoyodyne"
DATA = data_folder() / "mrl2022/inf"

PEER_MINUTES = 5
OUR_STEPS = (200, 300, 450, 700, 1000, 1500, 2500)
SMALL = {"kind": "RotaryTransformer", "layers": 2, "width": 96, "dropout": 0.0, "batch": 64, "lr": 0.002}
PAPER = {"kind": "Transformer", "layers": 4, "width": 256, "dropout": 0.3, "batch": 400, "lr": 0.001}


def measure() -> list[dict]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        learning = [_learning(folder, lang) for lang in ("tur", "deu")]
        return [*learning, _training(folder), *_prediction(folder)]


def _learning(folder: Path, lang: str) -> dict:
    """Our schedule depends on its length, so each number of steps is a run of its own, with its scoring."""
    (folder / "one.tsv").write_text(_lines(f"{lang}.dev")[0], "utf-8")
    spent = _peer("fit", folder / lang, lang, SMALL, f"--trainer.max_time=00:00:{PEER_MINUTES:02}:00")
    with next((folder / lang).rglob("metrics.csv")).open() as file:
        points = [point for point in csv.DictReader(file) if point["val_accuracy"]]
    best = max(points, key=lambda point: float(point["val_accuracy"]))
    goal, theirs = 100 * float(best["val_accuracy"]), spent * int(best["step"]) / int(points[-1]["step"])
    for steps in OUR_STEPS:
        run = folder / f"ours-{lang}-{steps}"
        ours = _train(run, lang, DATA / f"{lang}.dev", f"trainer.max_steps={steps}", "model.beam=1")
        if json.loads((run / "metrics.json").read_bytes())["dev"]["exact_match"] >= goal:
            return compare(f"Reaching a dev EM of {goal:.1f} in {lang}", "yoyodyne", "s", ours, theirs)
    raise SystemExit(f"morphlab did not reach yoyodyne's dev EM of {goal:.1f} in {lang}.")


def _training(folder: Path) -> dict:
    def ours(steps: int) -> float:
        settings = ("model=transformer_paper", "augment=none", f"trainer.max_steps={steps}")
        return _train(folder / f"paper-{steps}", "tur", folder / "one.tsv", *settings)

    def theirs(steps: int) -> float:
        precision = "bf16-mixed" if has_bfloat16("cpu") else "32-true"
        limits = (f"--trainer.max_steps={steps}", "--trainer.limit_val_batches=0")
        return _peer(
            "fit", folder / f"peer-{steps}", "tur", PAPER, *limits, f"--trainer.precision={precision}"
        )

    rates = (8 * PAPER["batch"] / (side(9) - side(1)) for side in (ours, theirs))
    return compare("Training at the paper's size and batch", "yoyodyne", "rows/s", *rates)


def _prediction(folder: Path) -> Iterator[dict]:
    """With the Turkish models of `_learning`, which have about 0.5M parameters each."""
    run = max(folder.glob("ours-tur-*"), key=lambda path: int(path.name.rpartition("-")[2]))
    checkpoint, lines = next((folder / "tur").rglob("*.ckpt")), _lines("tur.trn")

    def table(count: int) -> Path:
        (folder / "rows.tsv").write_text("".join(Random(0).sample(lines, count)), "utf-8")
        return folder / "rows.tsv"

    def ours(count: int, beam: int) -> float:
        return _seconds(MORPHLAB, "predict", run, table(count), "--beam", beam)

    def theirs(count: int, beam: int) -> float:
        files = (
            f"--ckpt_path={checkpoint}",
            f"--data.predict={table(count)}",
            f"--prediction.path={folder}/out",
        )
        return _peer("predict", folder / "tur", "tur", SMALL, *files, f"--model.beam_width={beam}")

    for work, beam, count in (("greedy", 1, 1500), ("beam 5", 5, 256)):
        sides = ((ours, len(lines)), (theirs, count))
        rates = ((rows - 1) / (side(rows, beam) - side(1, beam)) for side, rows in sides)
        yield compare(f"Prediction, {work}", "yoyodyne", "rows/s", *rates)
    pairs = [(ours(1, 5), _seconds(sys.executable, "-c", "import torch")) for _ in range(5)]
    yield compare("morphlab predict on one row", "import torch", "s", *map(median, zip(*pairs, strict=True)))


def _lines(name: str) -> list[str]:
    return (DATA / name).read_text("utf-8").splitlines(keepends=True)


def _train(run: Path, lang: str, dev: Path, *settings: str) -> float:
    files = (f"data.train={DATA}/{lang}.trn", f"data.dev={dev}", f"data.test={run.parent}/one.tsv")
    return _seconds(MORPHLAB, "run", "accelerator=cpu", "data=files", *files, f"out={run}", *settings)


def _peer(mode: str, folder: Path, lang: str, size: dict, *options: str) -> float:
    width, layers, dropout = size["width"], size["layers"], size["dropout"]
    encoder = {"embedding_size": width, "hidden_size": 4 * width, "layers": layers, "dropout": dropout}
    model = {
        "source_encoder": {
            "class_path": f"yoyodyne.models.modules.{size['kind']}Encoder",
            "init_args": encoder,
        },
        "features_encoder": True,
        "embedding_size": width,
        "decoder_hidden_size": 4 * width,
        "decoder_layers": layers,
        "decoder_dropout": dropout,
        "label_smoothing": 0.1,
        "optimizer": {"class_path": "yoyodyne.optimizers.Adam", "init_args": {"lr": size["lr"]}},
    }
    data = {"model_dir": str(folder), "features_col": 2, "target_col": 3, "batch_size": size["batch"]}
    config = {
        "seed_everything": 0,
        "model": {"class_path": f"yoyodyne.models.{size['kind']}Model", "init_args": model},
        "data": data
        | {"max_target_length": 4 + max(len(line.split("\t")[2]) for line in _lines(f"{lang}.trn"))},
        "trainer": {
            "accelerator": "cpu",
            "enable_progress_bar": False,
            "num_sanity_val_steps": 0,
            "check_val_every_n_epoch": 2,  # decoding the dev set takes much of an epoch's time
            "logger": {"class_path": "lightning.pytorch.loggers.CSVLogger"},
        },
    }
    if mode == "fit":
        config["data"] |= {"train": f"{DATA}/{lang}.trn", "val": f"{DATA}/{lang}.dev"}
        config["checkpoint"] = {"monitor": "val_accuracy", "mode": "max"}
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(config))
    return _seconds(YOYODYNE, mode, "--config", folder / "config.yaml", *options)


def _seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    measure()
