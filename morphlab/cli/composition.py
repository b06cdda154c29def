"""What stands between the user's words and Hydra: quoting, the experiments, and plainer errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from morphlab.errors import UserError

PATHS = re.compile(r"out|runs|data\.(train|dev|test|path)|model\.(name|path|examples|cache|base_url)")


def register(root: Path) -> None:
    """Make experiments/*.yaml the config group `experiment`, and let a config choose by task with `pick`."""
    OmegaConf.register_new_resolver("pick", lambda key, choices, other: choices.get(key, other), replace=True)
    for path in (root / "experiments").glob("*.yaml"):
        ConfigStore.instance().store(path.stem, OmegaConf.load(path), group="experiment", package="_global_")


def prepare(arguments: list[str]) -> list[str]:
    """Flags go first, because Hydra's parser takes no override after one."""
    overrides = [_override(argument) for argument in arguments if _is_override(argument)]
    return overrides + [argument for argument in arguments if not _is_override(argument)]


def _is_override(argument: str) -> bool:
    return argument.startswith("~") or ("=" in argument and not argument.startswith("-"))


def _override(argument: str) -> str:
    key, _, value = argument.partition("=")
    if key.startswith("trainer."):  # any of Lightning's settings, whether or not the config lists it
        return f"++{argument}"
    if key == "lang" and not re.search(r"""['"(]""", value):  # lang=nan is Min Nan, and no number
        return "lang=" + ",".join(_quoted(code) for code in value.split(","))
    if PATHS.fullmatch(key):
        try:
            parsed = OverridesParser.create().parse_override(argument)
        except HydraException:
            return f"{key}={_quoted(value)}"
        if "\\\\" in value and not value.startswith(("'", '"')):  # to Hydra, two backslashes are one
            paths = value.split(",") if parsed.is_sweep_override() else [value]
            return f"{key}={','.join(map(_quoted, paths))}"
    return argument


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except MissingConfigException as error:
        if not error.options:
            raise UserError(str(error).splitlines()[0]) from None
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        raise UserError(f"There is no {group} '{name}'. Choose from: {', '.join(error.options)}.") from None
    except OverrideParseException as error:
        raise UserError(
            f"Cannot read '{error.override}'. Write key=value, and quote a value with symbols."
        ) from None
    except (HydraException, OmegaConfBaseException) as error:
        cause = error.__cause__ if isinstance(error.__cause__, OmegaConfBaseException) else error
        parent, key = getattr(cause, "parent_node", None), getattr(cause, "full_key", None)
        if parent is None or not key or not OmegaConf.is_dict(parent):
            raise UserError(str(error)) from None
        if key in ("data.train", "data.dev", "data.test"):
            raise UserError(f"{key}= names a table of your own. Add data=files.") from None
        names = ", ".join(name for name in parent if not name.startswith("_"))
        raise UserError(f"There is no setting {key} here. Its neighbours are: {names}.") from None
