"""The character Transformer against yoyodyne, each as whole processes on one thread, timed in CPU seconds.

A rate is the difference between a long run and a short one, which leaves out the start-up of both sides.
"""

import csv
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import peer
from comparison import compare
from processes import MORPHLAB, cost

from morphlab.core.devices import has_bfloat16
from morphlab.data.downloads import data_folder

DATA = data_folder() / "mrl2022/inf"
TRAIN, DEV = DATA / "tur.trn", DATA / "tur.dev"
PRECISIONS = [f"--trainer.precision={name}" for name in ("32-true", "bf16-mixed")[: 1 + has_bfloat16("cpu")]]

PEER_MINUTES = 5
OUR_STEPS = (200, 250, 320, 400, 500, 640, 800, 1000, 1500, 2500)
PAPER_STEPS = 4
REPEATS = 7
SEARCHES = {"greedy": ("--beam=1", 1), "beam 5": ("--beam=5", 5), "beam 5, all answers": ("--nbest=5", 5)}
"""Our option, and the peer's beam."""
OUR_ROWS, PEER_ROWS = 9000, {1: 1535, 5: 319}


def measure() -> list[dict]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _train(folder / "model", TRAIN, DEV)
        learning = [_learning(folder, lang) for lang in ("tur", "deu")]
        return [*learning, _training(folder), *_prediction(folder), *_start_up(folder)]


def _learning(folder: Path, lang: str) -> dict:
    """Our schedule depends on its length, so each number of steps is a run of its own, with its scoring."""
    files = DATA / f"{lang}.trn", DATA / f"{lang}.dev"
    spent = peer.fit(folder / lang, peer.QUICKEST, *files, f"--trainer.max_time=00:00:{PEER_MINUTES:02}:00")
    with next((folder / lang).rglob("metrics.csv")).open() as file:
        points = [point for point in csv.DictReader(file) if point["val_accuracy"]]
    best = max(points, key=lambda point: float(point["val_accuracy"]))
    goal = round(100 * float(best["val_accuracy"]), 1)
    theirs = spent * int(best["step"]) / int(points[-1]["step"])
    for steps in OUR_STEPS:
        run = folder / f"ours-{lang}-{steps}"
        ours = _train(run, *files, f"trainer.max_steps={steps}", "model.beam=1")  # greedy, as the peer is
        if json.loads((run / "metrics.json").read_bytes())["dev"]["exact_match"] >= goal:
            return compare(
                f"Reaching a dev EM of {goal} in {lang} ({steps} steps)", "yoyodyne", "s", ours, theirs
            )
    raise SystemExit(f"morphlab did not reach yoyodyne's dev EM of {goal} in {lang}.")


def _training(folder: Path) -> dict:
    def ours(steps: int) -> float:
        settings = ("model=transformer_paper", "augment=none", f"trainer.max_steps={steps}")
        return _train(folder / f"paper-{steps}", TRAIN, _rows(folder, 1), *settings)

    def theirs(steps: int, precision: str) -> float:
        limits = (f"--trainer.max_steps={steps}", "--trainer.limit_val_batches=0")
        return peer.fit(folder / "paper", peer.PAPER, TRAIN, DEV, *limits, precision)

    # Our batches hold rows of one length, so it takes more of them to average over the lengths.
    rate = 4 * PAPER_STEPS * peer.PAPER.batch / (ours(1 + 4 * PAPER_STEPS) - ours(1))
    best = min(theirs(1 + PAPER_STEPS, precision) - theirs(1, precision) for precision in PRECISIONS)
    return compare(
        "Training at the paper's size and batch",
        "yoyodyne",
        "rows/s",
        rate,
        PAPER_STEPS * peer.PAPER.batch / best,
    )


def _prediction(folder: Path) -> Iterator[dict]:
    def spent(count: int, *options: str) -> float:
        return cost(MORPHLAB, "predict", folder / "model", _rows(folder, count), *options).seconds

    start = spent(1)
    ours = {work: OUR_ROWS / (spent(1 + OUR_ROWS, option) - start) for work, (option, _) in SEARCHES.items()}
    for shape, recipe in peer.OUR_SIZE.items():
        theirs = _peer_prediction(folder, recipe)
        for work, (_, beam) in SEARCHES.items():
            yield compare(f"Prediction, {work}", f"yoyodyne, {shape}", "rows/s", ours[work], theirs[beam])


def _peer_prediction(folder: Path, recipe: peer.Recipe) -> dict[int, float]:
    """Rows a second by beam. Two epochs teach it to write answers of the right length."""
    model = folder / f"layers-{recipe.layers}"
    peer.fit(model, recipe, TRAIN, DEV, "--trainer.max_epochs=2", PRECISIONS[-1])

    def spent(count: int, *options: str) -> float:
        return peer.predict(model, recipe, _rows(folder, count), *options)

    start = spent(1)
    return {
        beam: count / (min(spent(1 + count, f"--model.beam_width={beam}", p) for p in PRECISIONS) - start)
        for beam, count in PEER_ROWS.items()
    }


def _start_up(folder: Path) -> Iterator[dict]:
    commands = {
        "--help": ["--help"],
        "score on 1,000 rows": ["score", DEV, DEV, "--task=inflection"],
        "predict on one row": ["predict", folder / "model", _rows(folder, 1)],
    }
    for work, arguments in commands.items():
        imports = cost(MORPHLAB, *arguments, PYTHONPROFILEIMPORTTIME="1").notes
        label = "" if re.search(r"\| +torch$", imports, re.MULTILINE) else ", with no import of torch"
        pairs = [
            (cost(MORPHLAB, *arguments).seconds, cost(sys.executable, "-c", "import torch").seconds)
            for _ in range(REPEATS)
        ]
        yield compare(f"morphlab {work}{label}", "import torch", "s", *map(median, zip(*pairs, strict=True)))


def _rows(folder: Path, count: int) -> Path:
    path, lines = folder / f"rows-{count}.tsv", TRAIN.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join(Random(0).sample(lines, count)), "utf-8")
    return path


def _train(run: Path, train: Path, dev: Path, *settings: str) -> float:
    files = (f"data.train={train}", f"data.dev={dev}", f"data.test={_rows(run.parent, 1)}")
    return cost(MORPHLAB, "run", "accelerator=cpu", "data=files", *files, f"out={run}", *settings).seconds


if __name__ == "__main__":
    measure()
