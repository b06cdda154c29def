"""`make bench`: morphlab beside its peers on one thread, written to experiments/results/speed.csv."""

import csv
from pathlib import Path

import characters
import masked_lm
import one_mask
import prefix
from tabulate import tabulate

rows = [row for benchmark in (characters, one_mask, masked_lm, prefix) for row in benchmark.measure()]
with (Path(__file__).parents[1] / "results/speed.csv").open("w", newline="", encoding="utf-8") as file:
    writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
print(tabulate(rows, headers="keys"))
