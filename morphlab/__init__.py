"""Inflection, reinflection, analysis and frame filling for any language."""

from pathlib import Path
from typing import Any

from morphlab.errors import UserError

__all__ = ["UserError", "load"]


def load(run: Path | str, accelerator: str = "auto") -> Any:
    """Open a run folder, or the `model` folder in it, as an object that does the run's task.

    That is a `morphlab.api.morphology.Morphology`, or for `task=mlm` an object with `fill`.
    """
    from morphlab.api import loading

    return loading.load(run, accelerator)
