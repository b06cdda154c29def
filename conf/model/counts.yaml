# The baseline: left and right bigram counts. See docs/masked-lm.md.
_target_: morphlab.api.fillers.counts
path: ???  # a folder built by `morphlab corpus`
