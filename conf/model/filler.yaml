# The whole-word filler without a masked network, for task=mlm: see docs/masked-lm.md.
_target_: morphlab.fillers.mixture.mixer_training.train_mixture
filler:
  width: 128  # of the word network
  epochs: 4  # of the word network
  frames: 10000  # at most, from the validation text, for the mixer
threads: 1  # the result then does not depend on the number of cores
