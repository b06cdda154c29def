# @package _global_
# Acikgoz et al. (2022), with the number of steps from the authors' code.
defaults:
  - /augment: "${pick:${task},{inflection:hallucinate_paper},none}"

trainer:
  gradient_clip_val: 1.0

model:
  _target_: morphlab.learners.transformer.transformer.Transformer
  start: null  # a run whose weights to begin with, in this language or another
  network:
    width: 256
    heads: 4
    feed_forward: 1024
    layers: 4
    dropout: 0.3
    letter_dropout: 0.0
    copy: false
    local: false
  learning_rate: 0.001
  muon_learning_rate: null
  betas: [0.9, 0.98]
  weight_decay: 0.0
  label_smoothing: 0.1
  keep_best: true  # the weights with the highest dev accuracy are kept, and not the last
  schedule:
    _target_: morphlab.training.schedules.InverseSquareRoot
    warmup: 4000
  batches:
    kind: characters
    size: 400
    steps: 20000
    steps_exponent: 0.0
    reverse: 0.0
    whole_words: false
    source_tags: false
    dev_rows: 1000
    flat_tags: true  # NOM(3,SG) is three tokens
  beam: 1
  round_trip: 0.0
  threads: null
