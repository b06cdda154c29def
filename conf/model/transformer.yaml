# @package _global_
# Our recipe for a CPU: see docs/models.md.
defaults:
  - /augment: hallucinate

model:
  # In completion it also reads the lemma's known forms.
  _target_: morphlab.learners.transformer.${pick:${task},{completion:known_forms.KnownForms},transformer.Transformer}
  start: null  # a run whose weights to begin with, in this language or another
  network:
    width: 64
    heads: 2
    feed_forward: 192
    layers: 4  # in the encoder, and again in the decoder
    dropout: 0.0
    letter_dropout: 0.05
    copy: true
    local: true
    cursor: true
  learning_rate: 0.004
  muon_learning_rate: 0.01  # for the layers' matrices; null leaves them to AdamW too
  betas: [0.9, 0.98]
  weight_decay: 0.1
  label_smoothing: 0.0
  schedule:
    _target_: morphlab.training.schedules.Linear
    warmup: 40
    decay: 0.7
  batches:
    kind: characters
    size: 48
    steps: 2500  # for 10,000 rows
    steps_exponent: 0.4  # steps grow with the number of rows to this power
    # The share of rows asked the other way round.
    reverse: ${pick:${task},{reinflection:0.5,analysis:0.3},0.0}
    whole_words: true  # a function word is one symbol
    source_tags: true
  beam: 5
  round_trip: 0.7  # how much it counts that an answer leads back to its source; needs batches.reverse
  threads: 1  # more gain little at this size, and would make the result depend on the number of cores
