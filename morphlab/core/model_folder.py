"""The model folder: a JSON manifest beside JSON and safetensors files, movable and without pickles."""

import json
from pathlib import Path
from typing import Any

from morphlab.core.errors import UserError
from morphlab.core.files import sha256

FORMAT = 2
MANIFEST = "morphlab.json"


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def seal(folder: Path, kind: str, **about: Any) -> None:
    """Write the manifest, with a checksum of each file that loading reads."""
    read = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".md"]
    files = {path.relative_to(folder).as_posix(): sha256(path) for path in read}
    write_json(folder / MANIFEST, {"format": FORMAT, "kind": kind, **about, "files": files})


def model_folder(path: Path) -> Path:
    """Return a run's `model` folder, and any other path as it is."""
    return path / "model" if (path / "model").is_dir() else path


def locate(name: str) -> str:
    """Return what `transformers` should load: a hub name as it is, a folder, or a run's model folder."""
    path = Path(name).expanduser()
    return str(model_folder(path)) if path.is_dir() else name


def open_model(path: Path) -> tuple[Path, dict[str, Any]]:
    """The checked model folder at `path`, which may also be a run folder, and its manifest."""
    folder = model_folder(path)
    if not path.is_dir():
        raise UserError(f"There is no folder {path}. Give the run folder that training printed.")
    if not (folder / MANIFEST).is_file():
        raise UserError(
            f"{path} holds no trained model ({MANIFEST} is missing). Give the run folder that training "
            "printed; if training was interrupted, run its command again."
        )
    try:
        manifest = read_json(folder / MANIFEST)
        newer, files = manifest["format"] > FORMAT, manifest["files"].items()
        manifest["kind"], manifest["task"]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _damaged(folder / MANIFEST) from None
    if newer:
        raise UserError(
            f"{folder} is in format {manifest['format']}, from a newer morphlab. Upgrade to read it."
        )
    for name, checksum in files:
        if not (folder / name).is_file() or sha256(folder / name) != checksum:
            raise _damaged(folder / name)
    return folder, manifest


def _damaged(path: Path) -> UserError:
    return UserError(
        f"The model is damaged: {path} is missing or has changed since it was saved. Copy the folder again, "
        f"or delete {path.parent} and repeat the training command, which rebuilds it from the checkpoint."
    )
