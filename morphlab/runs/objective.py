"""The number that a job returns to Hydra's sweeper. It is a dev score, so no search sees the test set."""

from typing import Any

from morphlab.core.errors import UserError

MINIMISED = {"edit_distance", "edit_distance_bytes", "loss"}


def objective(metrics: dict[str, Any], name: str) -> float:
    """Return the dev score that `objective=` names."""
    scores = {key: x for key, x in metrics.get("dev", {}).items() if isinstance(x, float)}
    if not scores:
        raise UserError("A search needs a dev score, and this run has none. Give it data with a dev set.")
    if name not in scores:
        raise UserError(f"There is no dev score '{name}'. Choose objective= from: {', '.join(scores)}.")
    return scores[name]


def direction(name: str) -> str:
    """Which way a score gets better, in Optuna's words."""
    return "minimize" if name in MINIMISED else "maximize"
