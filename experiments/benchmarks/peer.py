"""yoyodyne, run from an environment of its own, with the best settings that we found for it on dev."""

import json
from pathlib import Path
from typing import NamedTuple

from processes import cost

YOYODYNE = Path(__file__).parents[2] / ".venv-peer/bin/yoyodyne"


class Recipe(NamedTuple):
    model: str
    encoder: str
    layers: int
    width: int
    feed_forward: int
    heads: int
    dropout: float
    batch: int
    learning_rate: float
    decay: float = 1.0
    """Of the learning rate, each epoch."""


QUICKEST = Recipe(
    "PointerGeneratorRotaryTransformer", "RotaryTransformer", 2, 64, 256, 4, 0.0, 32, 0.003, 0.88
)
OUR_SIZE = {
    "our shape": Recipe("RotaryTransformer", "RotaryTransformer", 4, 64, 192, 2, 0.0, 64, 0.002),
    "half as deep": Recipe("RotaryTransformer", "RotaryTransformer", 2, 96, 384, 4, 0.0, 64, 0.002),
}
"""Each has about as many parameters as our default model."""
PAPER = Recipe("Transformer", "Transformer", 4, 256, 1024, 4, 0.3, 400, 0.001)


def fit(folder: Path, recipe: Recipe, train: Path, dev: Path, *options: str) -> float:
    """CPU seconds. Leaves the best checkpoint and metrics.csv under `folder`."""
    files = (f"--data.train={train}", f"--data.val={dev}")
    return _run(
        "fit", folder, recipe, *files, "--checkpoint.monitor=val_accuracy", "--checkpoint.mode=max", *options
    )


def predict(folder: Path, recipe: Recipe, rows: Path, *options: str) -> float:
    files = (f"--ckpt_path={next(folder.rglob('*.ckpt'))}", f"--data.predict={rows}")
    return _run("predict", folder, recipe, *files, f"--prediction.path={folder}/out", *options)


def _run(mode: str, folder: Path, recipe: Recipe, *options: str) -> float:
    size = {
        "hidden_size": recipe.feed_forward,
        "layers": recipe.layers,
        "attention_heads": recipe.heads,
        "dropout": recipe.dropout,
    }
    model = {
        "source_encoder": _part(
            f"yoyodyne.models.modules.{recipe.encoder}Encoder", embedding_size=recipe.width, **size
        ),
        "features_encoder": True,
        "embedding_size": recipe.width,
        **{f"decoder_{name}": value for name, value in size.items()},
        "label_smoothing": 0.1,
        "optimizer": _part("yoyodyne.optimizers.Adam", lr=recipe.learning_rate),
        "scheduler": _part("torch.optim.lr_scheduler.ExponentialLR", gamma=recipe.decay),
    }
    config = {
        "seed_everything": 0,
        "model": _part(f"yoyodyne.models.{recipe.model}Model", **model),
        "data": {"model_dir": str(folder), "features_col": 2, "target_col": 3, "batch_size": recipe.batch},
        "trainer": {
            "accelerator": "cpu",
            "enable_progress_bar": False,
            "num_sanity_val_steps": 0,
            "logger": _part("lightning.pytorch.loggers.CSVLogger"),
        },
    }
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(config))
    return cost(YOYODYNE, mode, "--config", folder / "config.yaml", *options).seconds


def _part(name: str, **settings: object) -> dict:
    return {"class_path": name, "init_args": settings}
