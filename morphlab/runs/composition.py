"""From the user's words to Hydra's configs: quoting, the experiments, sweeps, and plainer errors."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra._internal.utils import create_config_search_path, get_args_parser
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf, open_dict
from omegaconf.errors import OmegaConfBaseException

from morphlab.core.errors import UserError

PATHS = re.compile(
    r"out|runs|data\.(train|dev|test|path)|(model|models\.\w+)\.(name|path|start|examples|cache|base_url)"
)
UNLISTED = re.compile(r"trainer\..*|models\..*|data\.known")
"""The settings that may be given whether or not the config lists them."""
STORE = RLock()
"""Hydra has one store of configs for a process."""


class Composed(NamedTuple):
    config: DictConfig
    choices: dict[str, str]
    """The file that was chosen in each config group."""


def installed_root() -> Path:
    """The folder that holds the installed conf/ and experiments/."""
    return Path(str(files("morphlab.conf"))).parent


@contextmanager
def registered(root: Path) -> Iterator[None]:
    """Make experiments/*.yaml the config group `experiment`, and let a config choose by task with `pick`."""
    if not OmegaConf.has_resolver("pick"):
        OmegaConf.register_new_resolver("pick", lambda key, choices, other: choices.get(key, other))
    store = ConfigStore.instance()
    with STORE:
        earlier = store.repo.pop("experiment", None)
        for path in (root / "experiments").glob("*.yaml"):
            store.store(path.stem, OmegaConf.load(path), group="experiment", package="_global_")
        try:
            yield
        finally:
            store.repo.pop("experiment", None)
            store.repo.update({"experiment": earlier} if earlier else {})


def compose_jobs(overrides: Sequence[str], config_dir: Path | str | None = None) -> list[Composed]:
    """Compose the config of each job that the overrides ask for, without Hydra's global instance."""
    root, lines = installed_root(), [_override(line) for line in overrides]
    loader = _loader(root, config_dir)
    with registered(root), explained():
        _check_models(lines, loader)
        lines = _with_languages(lines, loader)
        axes = loader.load_configuration("config", lines, RunMode.MULTIRUN).hydra.sweeper.params or {}
        given = {line.partition("=")[0].lstrip("+") for line in lines}
        lines = [f"{key}={values}" for key, values in axes.items() if key not in given] + lines
        (jobs,) = BasicSweeper.split_arguments(OverridesParser.create(loader).parse_overrides(lines), None)
        configs = [loader.load_configuration("config", list(job), RunMode.RUN) for job in jobs]
    composed = []
    for config in configs:
        with open_dict(config):
            composed.append(Composed(config, dict(config.pop("hydra").runtime.choices)))
    return composed


def prepare(arguments: list[str], root: Path) -> list[str]:
    """Rewrite a command line for Hydra. Flags go last, because its parser takes no override after one."""
    overrides = [_override(argument) for argument in arguments if _is_override(argument)]
    flags = [argument for argument in arguments if not _is_override(argument)]
    known, unknown = get_args_parser().parse_known_args(flags)
    if option := next((word.partition("=")[0] for word in unknown if word.startswith("-")), None):
        raise UserError(
            f"A run has no option {option}. Write its settings as key=value, such as out=FOLDER or lang=tur."
        )
    loader = _loader(root, known.config_dir)
    _check_models(overrides, loader)
    return _with_languages(overrides, loader) + flags


def _check_models(overrides: list[str], loader: ConfigLoaderImpl) -> None:
    """Refuse `models.NAME.KEY=` for an unknown model, which no job would read."""
    for named in filter(None, (re.match(r"\+*models\.([^.=]*)", line) for line in overrides)):
        if named[1] not in (known := loader.get_group_options("model")):
            raise UserError(f"There is no model '{named[1]}'. Choose from: {', '.join(known)}.")


def _loader(root: Path, config_dir: Path | str | None) -> ConfigLoaderImpl:
    path = create_config_search_path(str(root.resolve() / "conf"))
    if config_dir:
        path.prepend("user", f"file://{Path(config_dir).expanduser().resolve()}", SearchPathQuery("schema"))
    return ConfigLoaderImpl(path)


def _with_languages(overrides: list[str], loader: ConfigLoaderImpl) -> list[str]:
    """Spell out `lang=glob(...)`, which Hydra knows only for config groups, from the data set's languages."""
    patterns = [line for line in overrides if line.startswith("lang=glob(")]
    if not patterns:
        return overrides
    others = [line for line in overrides if line not in patterns]
    parser = OverridesParser.create(loader)
    if any(one.is_sweep_override() and one.key_or_group == "data" for one in parser.parse_overrides(others)):
        raise UserError("lang=glob(...) takes the languages of one data set. Give one data=.")
    known = loader.load_configuration("config", others, RunMode.MULTIRUN).data.get("languages") or []
    glob: Any = parser.parse_override(patterns[-1]).value()
    if not (chosen := glob.filter(list(map(str, known)))):
        raise UserError(
            f"{patterns[-1]} matches no language of this data set. It lists: {', '.join(known) or 'none'}."
        )
    return [*others, _override("lang=" + ",".join(chosen))]


def _is_override(argument: str) -> bool:
    return argument.startswith("~") or ("=" in argument and not argument.startswith("-"))


def _override(argument: str) -> str:
    key, _, value = argument.partition("=")
    return "++" * bool(UNLISTED.fullmatch(key)) + _quoted_where_needed(argument, key, value)


def _quoted_where_needed(argument: str, key: str, value: str) -> str:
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
    """Turn Hydra's errors into messages that name the valid choices."""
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
        groups = {name: one for name, one in parent.items_ex(resolve=False) if OmegaConf.is_dict(one)}
        above, dot, last = key.rpartition(".")
        if below := [f"{above}{dot}{name}.{last}" for name, group in groups.items() if last in [*group]]:
            raise UserError(f"There is no setting {key}. Did you mean {' or '.join(below)}?") from None
        names = ", ".join(name for name in parent if not name.startswith("_"))
        raise UserError(f"There is no setting {key} here. Its neighbours are: {names}.") from None
