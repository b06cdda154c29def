# @package _global_
# Models by languages, as in section 4 of the frame-filling paper. `morphlab report` draws its two figures.
defaults:
  - override /task: frames
  - override /data: frames

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: roberta_one_mask,xlmr_one_mask
      lang: eng,zul
