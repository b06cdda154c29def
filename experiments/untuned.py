"""Score the base model of a prefix-tuning run without its prefix: `python experiments/untuned.py RUN`."""

import sys
from pathlib import Path

import morphlab
from morphlab.core.metrics import score
from morphlab.data.morphology.reader import read_rows

run = Path(sys.argv[1])
model = morphlab.load(run)
model.learner.model = model.learner.model.get_base_model()
rows = list(read_rows(run / "predictions/test.gold.tsv", model.task, answers=True))
predicted = [best.answer for (best,) in model.predict(rows)]
print(score([model.task.answer(row) for row in rows], predicted, model.task.name))
