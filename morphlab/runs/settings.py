"""Checking a config, and building the objects that it names."""

import re
from collections.abc import Callable, Collection
from copy import deepcopy
from inspect import signature
from pkgutil import resolve_name
from typing import Annotated, Any

from hydra.errors import InstantiationException
from hydra.utils import instantiate
from omegaconf import DictConfig, OmegaConf, open_dict
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator

from morphlab.core.errors import UserError, named_errors
from morphlab.core.kinds import kind_of
from morphlab.data.morphology.rows import TASKS

GROUPS = {"task", "workflow", "trains", "data", "augment", "logger", "trainer"}
GROUPS |= {"out", "runs", "accelerator", "objective"}


class ModelSettings(BaseModel):
    """The keys under `model` that the run reads, and the model itself is not given."""

    threads: PositiveInt | None = None
    beam: Annotated[int, Field(ge=1, le=100)] = 5


class DataSettings(BaseModel):
    """The keys under `data` that the run reads, and the source itself is not given."""

    known: PositiveInt | None = None


class RunSettings(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    lang: Annotated[str, Field(max_length=64)]
    seed: Annotated[int, Field(ge=0, lt=2**32, strict=True)]
    checkpoint_seconds: Annotated[float, Field(strict=True)]
    model: ModelSettings
    data: DataSettings

    @field_validator("lang")
    @classmethod
    def _is_a_code(cls, lang: str) -> str:
        if not re.fullmatch(r"\w[\w.-]*", lang):
            raise ValueError(f"{lang} is no language code. Use letters, digits, - and _, as in lang=tur")
        return lang


def plain(config: DictConfig) -> dict[str, Any]:
    try:
        return dict(OmegaConf.to_container(config, resolve=True, throw_on_missing=True))  # type: ignore[arg-type]
    except MissingMandatoryValue as error:
        raise UserError(
            f"This run needs a value for {error.full_key}: add {error.full_key}=... to it."
        ) from None


def for_model(config: DictConfig, name: str | None) -> DictConfig:
    """Return the config with the settings under `models.NAME` applied to its model, and without `models`."""
    if "models" not in config:
        return config
    config = deepcopy(config)
    with open_dict(config):
        own = config.models.get(name, {})
    try:
        config.model.merge_with(own)
    except OmegaConfBaseException as error:
        raise UserError(f"models.{name} does not fit that model: {str(error).splitlines()[0]}.") from None
    with open_dict(config):
        del config["models"]
    return config


def check(config: DictConfig) -> RunSettings:
    """Refuse what is wrong with a config as a whole, before any of it is saved or logged."""
    with named_errors():
        checked = RunSettings(**plain(config))
    if config.workflow.startswith("morphlab."):  # a user's own task may read any key
        for key in config.keys() - GROUPS - RunSettings.model_fields.keys():
            if f"${{{key!s}" not in OmegaConf.to_yaml(config):
                raise UserError(f"Nothing reads the setting {key!s}. Check its name, or leave it off.")
    if checked.data.known and config.task not in TASKS:
        raise UserError(f"data.known is for tables of forms, and not for task={config.task}. Leave it off.")
    if kind_of(locate(config.model._target_)).name == "chat":
        from morphlab.fillers.chat.chat import check_url

        check_url(config.model.base_url)
    return checked


def locate(target: str) -> Any:
    """Import what a `_target_` names."""
    try:
        return resolve_name(target)
    except (ImportError, AttributeError, ValueError) as error:
        advice = (
            "Copy that file from conf/ again, since its _target_ has moved."
            if target.startswith("morphlab.")
            else "Add the folder of that code to PYTHONPATH."
        )
        raise UserError(f"Cannot import {target} ({error}). {advice}") from None


def arguments(node: dict[str, Any], group: str, without: Collection[str] = ()) -> dict[str, Any]:
    """Return a node's settings as its `_target_` takes them, with the objects that they describe built."""
    own = {key: value for key, value in node.items() if key[0] != "_" and key not in without}
    try:
        with named_errors(group):
            try:
                return instantiate(own, _convert_="all")
            except InstantiationException as error:
                raise error.__cause__ or error from None
    except TypeError as error:
        raise UserError(f"The settings under `{group}` do not fit their _target_: {error}.") from None


def call(function: Callable[..., Any], group: str, /, *given: Any, **settings: Any) -> Any:
    """Call a function with the settings of a config group, and word its refusal of them."""
    try:
        signature(function).bind(*given, **settings)
    except TypeError as error:
        raise UserError(f"The settings under `{group}` do not fit their _target_: {error}.") from None
    with named_errors(group):
        return function(*given, **settings)


def build(node: dict[str, Any], group: str, *given: Any, without: Collection[str] = ()) -> Any:
    """Make the object that a config node describes. `given` are passed on before its settings."""
    return call(locate(node["_target_"]), group, *given, **arguments(node, group, without))
