"""What a masked language model's run says of itself: a model card, and a plot of its losses."""

import re
from pathlib import Path
from typing import Any

import matplotlib
from jinja2 import Template
from matplotlib.figure import Figure
from omegaconf import DictConfig

from morphlab.core.files import atomic
from morphlab.data.corpus.store import Corpus
from morphlab.runs.report.plots import LOSSES, STYLE


def write_card(
    path: Path,
    corpus: Corpus,
    config: DictConfig,
    scores: dict[str, Any],
    network: Any = None,
    steps: int = 0,
) -> None:
    """Describe a network and its filler, or without `network` a filler alone."""
    name = config.model.get("name")
    card = Template(Path(__file__).with_name("card.md.jinja").read_text("utf-8"), keep_trailing_newline=True)
    text = card.render(
        lang=str(config.lang),
        base="a local model" if name and Path(name).expanduser().is_dir() else name,
        batches=config.model.get("batches"),
        network=network,
        corpus=corpus,
        steps=steps,
        scores=scores,
        plain=_plain,
        number="{:,}".format,
    )
    path.write_text(text, encoding="utf-8")


def plot_losses(path: Path, curves: dict[str, list[tuple[float, float]]]) -> None:
    with matplotlib.rc_context(STYLE), atomic(path) as partial:
        axes = (figure := Figure(figsize=(5, 3.2), layout="constrained")).add_subplot()
        for name, label, marker in zip(LOSSES, ("training", "validation"), ",o", strict=True):
            if name in curves:
                axes.plot(*zip(*curves[name], strict=True), marker=marker, markersize=3, label=label)
        axes.set(xlabel="step", ylabel="loss (nats a masked token)")
        axes.legend()
        figure.savefig(partial, format="png", dpi=150)


def _plain(text: str) -> str:
    """As Markdown that shows the text itself."""
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.split()))
