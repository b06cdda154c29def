"""Opening a trained model of any kind."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from morphlab.errors import UserError
from morphlab.models.devices import choose_device
from morphlab.models.folder import open_model

# By a manifest's kind, imported on demand: a character model loads without `transformers`.
LOADERS = {
    "characters": "morphlab.api.morphology:load_characters",
    "prefix": "morphlab.api.morphology:load_prefix",
    "mlm": "morphlab.api.mlm:load_mlm",
}


def load(run: Path | str, accelerator: str = "auto") -> Any:
    folder, manifest = open_model(Path(run).expanduser())
    if manifest["kind"] not in LOADERS:
        raise UserError(f"{folder} holds a model of the unknown kind '{manifest['kind']}'. Upgrade morphlab.")
    return resolve_name(LOADERS[manifest["kind"]])(folder, manifest, choose_device(accelerator))
