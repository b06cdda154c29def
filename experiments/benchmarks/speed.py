"""`make bench`: morphlab beside its peers on one thread, written to experiments/results/speed.csv."""

import characters
import masked_lm
import one_mask
import prefix
from comparison import record

record("speed.csv", [row for part in (characters, one_mask, masked_lm, prefix) for row in part.measure()])
