"""The one registry of datamodules. A model's YAML file names its kind under `batches`."""

from pkgutil import resolve_name
from typing import Any

from morphlab.core.errors import UserError, named_errors

DATAMODULES = {
    "characters": "morphlab.learners.transformer.character_stream:CharacterData",
    "prompts": "morphlab.learners.prefix.prefix_stream:PromptData",
    "masked": "morphlab.fillers.masked.masked_stream:MaskedData",
}


def datamodule(kind: str, **settings: Any) -> Any:
    """Build the `Stream` of a kind, which may also be a user's own `module:Class`."""
    if kind not in DATAMODULES and ":" not in kind:
        raise UserError(f"There is no datamodule '{kind}'. Choose from: {', '.join(DATAMODULES)}.")
    with named_errors("model.batches"):
        return resolve_name(DATAMODULES.get(kind, kind))(**settings)
