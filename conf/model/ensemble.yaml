# @package _global_
# Analogy with a small Transformer that reads a lemma's known forms: see docs/completion.md.
defaults:
  - transformer
  - _self_

model:
  _target_: morphlab.learners.ensemble.ensemble.Ensemble
  network:
    layers: 1  # for the same time, more steps teach it more than more layers
  learning_rate: 0.008
  muon_learning_rate: 0.02
  schedule:
    warmup: 20
  batches:
    steps: 720
    steps_exponent: 0.3
