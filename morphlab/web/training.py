"""What a job's process does, in its own folder. Only these functions import torch."""

from collections.abc import Sequence
from pathlib import Path

from morphlab.api.project.grid import Entry, Grid
from morphlab.api.project.live_table import NETWORK
from morphlab.api.project.network import Network
from morphlab.api.project.texts import LEARNED
from morphlab.core.model_folder import write_json
from morphlab.core.progress import LISTENER
from morphlab.data.corpus.store import Corpus

CORPUS, MODEL = Path("corpus"), Path("run/model")
QUIET = "trainer.enable_progress_bar=false"


def train_network(rows: dict[int, dict[int, Entry]], overrides: Sequence[str]) -> None:
    """Train the ensemble on a grid's rows, and write its guesses to NETWORK."""
    from morphlab.runs.completing import trained

    Network.train(Grid(rows), lambda examples: trained(examples, [QUIET, *overrides])).save(Path(NETWORK))


def train_filler(overrides: Sequence[str]) -> None:
    """Train a filler on CORPUS, and write it to MODEL."""
    from morphlab.runs.launching import run

    corpus = Corpus.open(CORPUS)
    settings = f"data.path={CORPUS}", f"out={MODEL.parent}", f"lang='{corpus.lang}'"
    run("task=mlm", "model=filler", *settings, *overrides, progress=LISTENER.get())
    write_json(MODEL / LEARNED, corpus.hashes)
