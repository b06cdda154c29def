# Stems redrawn afresh each epoch.
_target_: morphlab.learners.hallucination.redrawing.Hallucination
n: null  # rows an epoch; by default set from the size of the data
