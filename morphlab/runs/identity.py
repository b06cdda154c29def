"""What makes two runs the same: the settings that affect the result, the kinds of code, and the data."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from morphlab.core.files import sha256, sha256_json
from morphlab.core.model_folder import model_folder

type Identity = dict[str, Any]

# Data is known by its hashes, wherever it lies.
INCIDENTAL = re.compile(
    r"(out|runs|trains|objective|checkpoint_seconds|logger|trainer\.(enable_progress_bar|log_every_n_steps)"
    r"|model\.(accelerator|cache|concurrency|retries|timeout)"
    r"|data\.(train|dev|test|path|url|commit|checksums"
    r"|languages|paths|tasks|sizes|remote_folders|completion|task|lang|seed))"
    r"(\..*)?|.*_(convert|partial)_"
)
# Format 1 recorded import paths. These are the ends of those that were not named for their kinds.
FORMAT_1_KINDS = {
    "open": "corpus",
    "fixed": "frames",
    "Hallucination": "hallucinate",
    "PaperHallucination": "hallucinate_paper",
    "NoAugmentation": "none",
    "CharacterModule": "characters",
    "PrefixModule": "prefix",
    "MaskedModule": "mlm",
    "Linear": "linear",
    "InverseSquareRoot": "inverse_square_root",
}


def decisive(config: dict[str, Any], kind: Callable[[str], object]) -> Identity:
    """Return the settings that affect the result, by dotted key. `kind` replaces each import path."""
    found = {}
    for key, value in _flatten(config):
        if not INCIDENTAL.fullmatch(key):
            is_code = key.endswith("_target_") or key == "workflow"
            found[re.sub("_target_$|^workflow$", "recipe", key)] = str(kind(value)) if is_code else value
    data_seed = config.get("data", {}).get("seed", config.get("seed"))
    return found if data_seed == config.get("seed") else found | {"data.seed": data_seed}


def upgraded(stored: Identity, format: int) -> Identity:
    """Return the identity or the settings of an earlier run as today's morphlab would record them."""
    if format > 1:
        return stored
    settings = {}
    for key, value in stored.items():
        if key.endswith("_target_"):
            name = value.rpartition(".")[2]
            settings[key.replace("_target_", "recipe")] = f"{FORMAT_1_KINDS.get(name, name)}/1"
        elif key != "model.batches.task":
            settings[key] = value
    task = stored.get("task")
    return settings | {"recipe": f"{task if task in ('mlm', 'frames') else 'forms'}/1"}


def differences(stored: Identity, wanted: Identity) -> list[str]:
    """The keys in which two identities differ. A missing setting is one that is null."""
    return [key for key in sorted(stored.keys() | wanted.keys()) if stored.get(key) != wanted.get(key)]


def newer_recipes(stored: Identity, wanted: Identity) -> list[str]:
    """The keys in which two identities have one kind of code in two versions."""
    keys = [key for key in differences(stored, wanted) if key.rpartition(".")[2] == "recipe"]
    return [
        key for key in keys if len({str(one.get(key)).rpartition("/")[0] for one in (stored, wanted)}) == 1
    ]


def digest(identity: Identity) -> str:
    """A short name for an identity, which a new setting that defaults to null does not change."""
    return sha256_json({key: value for key, value in identity.items() if value is not None})[:10]


def model_hashes(model: dict[str, Any]) -> dict[str, str]:
    """The checksums of the local files that a model's settings name: weights, a corpus or examples."""
    hashes = {}
    for key in filter(model.get, ("name", "path", "examples", "start")):
        for number, name in enumerate(listed(model[key]), 1):
            path, place = model_folder(Path(str(name)).expanduser()), f".{number}" * (number > 1)
            for file in filter(Path.is_file, [path, *sorted(path.glob("[!.]*"))]):
                hashes[f"model.{key}{place} {file.name}"] = sha256(file)
    return hashes


def listed(setting: Any) -> list[Any]:
    """The values of a setting that takes one value or a list."""
    return setting if isinstance(setting, list) else [setting]


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
