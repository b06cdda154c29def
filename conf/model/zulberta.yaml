# Zong, "Language Model Frame Filling for Low Resource Languages", Table 2. For a GPU or TPU.
_target_: morphlab.fillers.masked.masked_module.MaskedModule
name: null  # a hub model or folder to train further, with its own tokenizer and network
vocabulary: 50000
network:
  layers: 8
  width: 768
  heads: 12
  feed_forward: 3072
  dropout: 0.1
  head_start: false
learning_rate: 5.0e-4
muon_learning_rate: null
continued_learning_rate: 5.0e-5  # with `name`
betas: [0.9, 0.98]  # RoBERTa's; the paper gives none
weight_decay: 0.01
schedule:
  _target_: morphlab.training.schedules.Linear
  warmup: 0
  decay: 1.0
batches:
  kind: masked
  size: 64
  length: 128  # the paper gives none
  rate: 0.15
  whole_words: false
  steps: 8000  # for a million words: about RoBERTa's 40 epochs. The paper gives only a time
  steps_exponent: 1.0
filler:  # what `morphlab fill` uses beside the network
  width: 128  # of the word network
  epochs: 4  # of the word network
  frames: 10000  # at most, from the validation text, for the mixer
threads: null
