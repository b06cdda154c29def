"""The rows of a results file."""

import csv
from pathlib import Path

from tabulate import tabulate


def compare(work: str, peer: str, unit: str, ours: float, theirs: float) -> dict:
    """A ratio above 1 is in morphlab's favour, whether the unit is a rate or seconds."""
    ratio = ours / theirs if unit.endswith("/s") else theirs / ours
    figures = {"morphlab": round(ours, 2), "peer_value": round(theirs, 2), "ratio": round(ratio, 2)}
    return shown({"work": work, "peer": peer, "unit": unit, **figures})


def shown(row: dict) -> dict:
    print(*row.values(), sep=" | ", flush=True)
    return row


def record(name: str, rows: list[dict]) -> None:
    with (Path(__file__).parents[1] / "results" / name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    print(tabulate(rows, headers="keys"))
