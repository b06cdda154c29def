# A finished run's model, to be scored on other data. For task=frames, that of a run of task=mlm.
_target_: morphlab.api.fillers.trained
path: ???  # for morphology also a list of runs, which then answer together
accelerator: ${accelerator}
