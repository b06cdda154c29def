# The network of a task=mlm run alone, without what model=trained adds to it.
_target_: morphlab.api.fillers.plain
path: ???
accelerator: ${accelerator}
one_mask: false
passes: 3
longest: 8
