"""A trained run of task=mlm, as an object that fills frames."""

from pathlib import Path
from typing import Any

import torch

from morphlab.api.frames import FrameFiller
from morphlab.fillers.cloze import Cloze
from morphlab.fillers.mixture import Mixture


def load_mlm(folder: Path, manifest: dict[str, Any], device: torch.device) -> FrameFiller:
    return FrameFiller(Mixture.load(folder, Cloze.read(folder, filling_device(device))))


def filling_device(device: torch.device) -> torch.device:
    """Frames differ in length, and a TPU would compile for each, so there the CPU answers."""
    return torch.device("cpu") if device.type == "xla" else device
