"""What a finished run shows: a few predictions, its scores and its folder."""

from typing import Any

from morphlab.cli.printing import print_table
from morphlab.runs.job import Outcome
from morphlab.runs.report.seen import seen_in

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
HEADLINES = ("f1", "exact_match", "p_at_1", "loss")


def show(outcome: Outcome) -> None:
    metrics = outcome.metrics
    if examples := metrics.get("examples"):
        print_table(examples["columns"], examples["rows"])
    if splits := [split for split in ("dev", "test") if split in metrics]:
        keys = [key for key in HEADINGS if key in metrics[splits[0]]]
        label = " (generated data)" if metrics["generated"] else ""
        seen = {split: seen_in(metrics, split) for split in splits}
        rows = [
            [split + label + seen[split].mark, *(figure(metrics[split], key) for key in keys)]
            for split in splits
        ]
        print_table([f"{metrics['task']} {metrics['lang']}", *(HEADINGS[key] for key in keys)], rows)
        for split, count in seen.items():
            if count.rows:
                print(f"{split}: {count}.")
    print(f"{'Already finished' if outcome.finished_before else 'Run'}: {outcome.path}")


def headline(metrics: dict[str, Any]) -> str:
    """The one score by which a sweep lists a run."""
    split = "dev" if "dev" in metrics else "test"
    scores, seen = metrics.get(split, {}), seen_in(metrics, split)
    label = " (no dev set; test)" * (split == "test") + f" ({seen})" * bool(seen.rows)
    return next((f"{HEADINGS[key]} {figure(scores, key)}{label}" for key in HEADLINES if key in scores), "")


def figure(scores: dict[str, Any], key: str) -> str:
    value = scores.get(key, "")
    if not isinstance(value, float):
        return str(value)
    return f"{value:.3f}" if key.startswith(("edit", "loss")) else f"{value:.1f}"
