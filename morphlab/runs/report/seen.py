"""How many of a split's scored rows training also had, and the mark that such a score carries."""

from typing import Any, NamedTuple

MARK = " (seen)"
MARKED_ABOVE = 0.05
"""The share of the rows. Published sets often repeat a few training rows by chance."""


class Seen(NamedTuple):
    rows: int
    scored: int

    @property
    def mark(self) -> str:
        """What follows the name of the system or split: nothing, for a handful of rows."""
        return MARK * (self.rows > MARKED_ABOVE * self.scored)

    def __str__(self) -> str:
        return f"{self.rows:,} of {self.scored:,} rows seen in training"


def seen_in(metrics: dict[str, Any], split: str) -> Seen:
    """Read the count from a run's metrics. Without one, a split that is the training file counts in full."""
    scores, hashes = metrics.get(split, {}), metrics.get("data_hashes", {})
    scored = scores.get("n", 0)
    same_file = "train" in hashes and hashes["train"] == hashes.get(split)
    return Seen(scores.get("seen", scored * same_file), scored)
