"""The one registry of datamodules. A model's YAML file names its kind under `batches`."""

from pkgutil import resolve_name
from typing import Any

from morphlab.data.stream import Stream
from morphlab.errors import UserError

DATAMODULES = {
    "characters": "morphlab.data.morphology.characters:CharacterData",
    "prompts": "morphlab.data.morphology.prompts:PromptData",
    "masked": "morphlab.data.masked.batches:MaskedData",
}


def datamodule(kind: str, **settings: Any) -> Stream:
    if kind not in DATAMODULES:
        raise UserError(f"There is no datamodule '{kind}'. Choose from: {', '.join(DATAMODULES)}.")
    return resolve_name(DATAMODULES[kind])(**settings)
