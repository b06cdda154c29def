# @package _global_
# Prefix-tuning as in Acikgoz et al. (2022), with the prefix and the beam of the authors' code.
defaults:
  - /augment: none

model:
  _target_: morphlab.learners.prefix.prefix.Prefix
  name: ai-forever/mGPT  # any causal language model, by hub name or folder
  prefix_length: 5
  mlp_width: 512  # null trains the prefix directly
  learning_rate: 5.0e-5
  betas: [0.9, 0.999]
  weight_decay: 0.0
  schedule:
    _target_: morphlab.training.schedules.Linear
    warmup: 0
    decay: 1.0
  batches:
    kind: prompts
    name: ${model.name}
    size: 5
    epochs: 10
  beam: 5
  threads: null
