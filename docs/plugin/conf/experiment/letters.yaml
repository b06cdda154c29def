# @package _global_
defaults:
  - override /model: suffixes
  - override /data: nouns

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.letters: 1,4
