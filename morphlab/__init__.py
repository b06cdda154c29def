"""Inflection, reinflection, analysis and frame filling for any language.

Each function is imported when it is first used, since most need torch, which takes seconds.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from morphlab.core.errors import UserError

if TYPE_CHECKING:
    from morphlab.api.completion.checks import check
    from morphlab.api.completion.questions import ask
    from morphlab.api.loading import load
    from morphlab.api.ratings import ratings
    from morphlab.api.scoring import score
    from morphlab.api.sharing import share
    from morphlab.runs.completing import complete
    from morphlab.runs.launching import run, train
    from morphlab.runs.report.reporting import report

__all__ = [
    "UserError",
    "ask",
    "check",
    "complete",
    "load",
    "ratings",
    "report",
    "run",
    "score",
    "share",
    "train",
]

_HOMES = {
    "ask": "api.completion.questions",
    "check": "api.completion.checks",
    "complete": "runs.completing",
    "load": "api.loading",
    "ratings": "api.ratings",
    "report": "runs.report.reporting",
    "run": "runs.launching",
    "score": "api.scoring",
    "share": "api.sharing",
    "train": "runs.launching",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'morphlab' has no attribute '{name}'")
    return getattr(import_module(f"morphlab.{_HOMES[name]}"), name)
