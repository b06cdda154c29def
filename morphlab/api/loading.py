"""Opening a trained model of any kind."""

from pathlib import Path
from typing import Any

from morphlab.api.morphology import Morphology
from morphlab.core.errors import UserError
from morphlab.core.model_folder import open_model
from morphlab.learners.learner import learner_class


def load(run: Path | str, accelerator: str = "auto") -> Any:
    """Open a run folder, or the `model` folder in it, as an object that does the run's task.

    That is a `Morphology`, or for `task=mlm` a `FrameFiller`.
    """
    if not isinstance(run, str | Path):
        raise UserError(f"Give the path of a run folder, and not {run!r}.")
    folder, manifest = open_model(Path(run).expanduser())
    if manifest["kind"] == "mlm":
        from morphlab.api.frames import FrameFiller
        from morphlab.fillers.mixture.mixture import Mixture

        return FrameFiller(Mixture.load(folder, accelerator))
    return Morphology(learner_class(manifest["kind"]).load(folder, accelerator), folder, manifest["task"])


def load_morphology(run: Path | str, accelerator: str = "auto") -> Morphology:
    """Open a run as `load` does, and refuse one that holds no morphology model."""
    model = load(run, accelerator)
    if not isinstance(model, Morphology):
        raise UserError(f"{run} holds a language model. Use it with `morphlab fill`.")
    return model
