# What `morphlab fill` uses for a run of task=mlm.
_target_: morphlab.api.fillers.trained
path: ???
accelerator: ${accelerator}
