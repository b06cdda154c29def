# Our recipe for a CPU: see docs/masked-lm.md.
_target_: morphlab.fillers.masked.masked_module.MaskedModule
name: null  # a hub model or folder to train further, with its own tokenizer and network
vocabulary: 8192
network:
  layers: 3
  width: 128
  heads: 4
  feed_forward: 384
  dropout: 0.0
  head_start: true  # begin with the tokens' frequencies, and with attention to the neighbours
learning_rate: 0.003
muon_learning_rate: 0.014  # for the layers' matrices; null leaves them to AdamW too
continued_learning_rate: 5.0e-5  # with `name`, in place of both
betas: [0.9, 0.98]
weight_decay: 0.03
schedule:
  _target_: morphlab.training.schedules.Linear
  warmup: 30
  decay: 0.7
batches:
  kind: masked
  size: 16
  length: 128
  rate: 0.2
  whole_words: true
  steps: 7000  # for a million words
  steps_exponent: 0.5  # steps grow with the number of words to this power
filler:  # what `morphlab fill` uses beside the network
  width: 128  # of the word network
  epochs: 4  # of the word network
  frames: 10000  # at most, from the validation text, for the mixer
threads: 1  # the result then does not depend on the number of cores
