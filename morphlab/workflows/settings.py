"""Checking a config, and telling the settings that decide a result from those that do not."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from typing import Any

from hydra.errors import InstantiationException
from hydra.utils import instantiate
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import MissingMandatoryValue
from pydantic import ValidationError

from morphlab.errors import UserError
from morphlab.files import sha256
from morphlab.models.folder import model_folder

# Data is known by its hashes, wherever it lies.
INCIDENTAL = re.compile(
    r"(out|runs|workflow|checkpoint_seconds|logger|trainer\.(enable_progress_bar|log_every_n_steps)"
    r"|model\.(accelerator|cache|concurrency|retries|timeout)"
    r"|data\.(train|dev|test|path|url|commit|checksums|languages|paths|tasks|sizes|remote_folders|task|lang|seed))"
    r"(\..*)?|.*_(convert|partial)_"
)


def plain(config: DictConfig) -> dict[str, Any]:
    try:
        return dict(OmegaConf.to_container(config, resolve=True, throw_on_missing=True))  # type: ignore[arg-type]
    except MissingMandatoryValue as error:
        raise UserError(
            f"This run needs a value for {error.full_key}: add {error.full_key}=... to it."
        ) from None


def check(config: DictConfig) -> None:
    plain(config)
    if not re.fullmatch(r"\w[\w.-]{0,63}", str(config.lang)):
        raise UserError(
            f"lang={config.lang} is no language code. Use letters, digits, - and _, as in lang=tur."
        )
    if type(config.seed) is not int or not 0 <= config.seed < 2**32:
        raise UserError(f"seed must be a whole number from 0 to 2^32 - 1, and is {config.seed}.")
    if type(config.checkpoint_seconds) not in (int, float):
        raise UserError(f"checkpoint_seconds must be a number, and is {config.checkpoint_seconds}.")
    if "base_url" in config.model:  # before any of the config is saved or logged
        from morphlab.fillers.chat import check_url

        check_url(config.model.base_url)


def model_hashes(model: DictConfig) -> dict[str, str]:
    """The checksums of the local files that a model's settings name: weights, a corpus or examples."""
    hashes = {}
    for key in filter(model.get, ("name", "path", "examples")):
        path = model_folder(Path(str(model[key])).expanduser())
        for file in filter(Path.is_file, [path, *sorted(path.glob("[!.]*"))]):
            hashes[f"model.{key} {file.name}"] = sha256(file)
    return hashes


def decisive(config: DictConfig) -> dict[str, Any]:
    """The settings that affect the result, by dotted key."""
    found = {key: value for key, value in _flatten(plain(config)) if not INCIDENTAL.fullmatch(key)}
    data_seed = config.data.get("seed", config.seed)
    return found if data_seed == config.seed else found | {"data.seed": data_seed}


def build(node: Any, group: str, **arguments: Any) -> Any:
    """Instantiate a config node, passing `arguments` on untouched."""
    with named_errors(group):
        make = instantiate(node, _partial_=True, _convert_="all")
        try:
            signature(make.func).bind(**make.keywords, **arguments)
        except TypeError as error:
            raise UserError(f"The settings under `{group}` do not fit their _target_: {error}.") from None
        return make(**arguments)


@contextmanager
def named_errors(group: str) -> Iterator[None]:
    """Report a value that fails validation by its key in the config."""
    try:
        try:
            yield
        except InstantiationException as error:
            raise error.__cause__ or error from None
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, [group, *e['loc']]))}: {e['msg']}." for e in error.errors()]
        raise UserError("Bad setting " + " ".join(faults)) from None


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
