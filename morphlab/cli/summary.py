"""What a finished run shows: a few predictions, its scores and its folder."""

from typing import Any

from morphlab.cli.printing import print_table
from morphlab.runs.job import Outcome

HEADINGS = {
    "n": "rows",
    "exact_match": "exact match",
    "edit_distance": "edit distance",
    "edit_distance_bytes": "in bytes",
    "f1": "F1",
    "top_5": "gold in top 5",
    "chrf": "chrF",
    "loss": "loss",
    "accuracy": "accuracy",
    "p_at_1": "P@1",
    "p_at_5": "P@5",
    "p_at_10": "P@10",
    "unusable": "unusable replies",
}


def show(outcome: Outcome) -> None:
    metrics = outcome.metrics
    if examples := metrics.get("examples"):
        print_table(examples["columns"], examples["rows"])
    if splits := [split for split in ("dev", "test") if split in metrics]:
        keys = [key for key in HEADINGS if key in metrics[splits[0]]]
        label = " (generated data)" if metrics["generated"] else ""
        rows = [[split + label, *(figure(metrics[split], key) for key in keys)] for split in splits]
        print_table([f"{metrics['task']} {metrics['lang']}", *(HEADINGS[key] for key in keys)], rows)
    print(f"{'Already finished' if outcome.finished_before else 'Run'}: {outcome.path}")


def figure(scores: dict[str, Any], key: str) -> str:
    value = scores.get(key, "")
    if not isinstance(value, float):
        return str(value)
    return f"{value:.3f}" if key.startswith(("edit", "loss")) else f"{value:.1f}"
