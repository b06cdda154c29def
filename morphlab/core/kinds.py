"""Stable names for the code that decides a result, so that moving it orphans no run and changing it does."""

import inspect
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from morphlab.core.files import sha256, sha256_json


class Kind(NamedTuple):
    name: str
    version: str

    def __str__(self) -> str:
        return f"{self.name}/{self.version}"


def kind[T](name: str, version: int = 1) -> Callable[[T], T]:
    """Declare the kind of one of morphlab's classes or functions. Raise `version` when its results change."""

    def declare(target: Any) -> Any:
        target.kind = Kind(name, str(version))
        return target

    return declare


def kind_of(target: Any) -> Kind:
    """The declared kind, or for a user's own code its import path and a hash of its source."""
    if _is_ours(target):
        return target.kind
    inherited = str(getattr(target, "kind", ""))
    return Kind(f"{target.__module__}:{target.__qualname__}", sha256_json([inherited, _source(target)])[:10])


def _is_ours(target: Any) -> bool:
    return target.__module__.partition(".")[0] == "morphlab" and hasattr(target, "kind")


def _source(target: Any) -> list[str]:
    """Checksums of the target's module and of the user's modules that it imports."""
    module = sys.modules[target.__module__]
    if not getattr(module, "__file__", None):  # a notebook's cell
        members = vars(target).values() if inspect.isclass(target) else [target]
        codes = [code for member in members if (code := getattr(inspect.unwrap(member), "__code__", None))]
        return [_fingerprint(code) for code in codes]
    found, waiting = {module}, [module]
    while waiting:
        imported = {inspect.getmodule(value) for value in vars(waiting.pop()).values()}
        new = {other for other in imported - found if other and _is_the_users(other)}
        found |= new
        waiting += new
    return sorted(sha256(Path(str(one.__file__))) for one in found)


def _is_the_users(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    if not file or module.__name__.partition(".")[0] == "morphlab":
        return False
    return "site-packages" not in file and not Path(file).is_relative_to(sysconfig.get_path("stdlib"))


def _fingerprint(code: Any) -> str:
    constants = [_fingerprint(part) if inspect.iscode(part) else repr(part) for part in code.co_consts]
    return sha256_json([code.co_code.hex(), code.co_names, constants])
