# @package _global_
# Figures 1 and 2 of the frame-filling paper: four models on token frames. Add data.path=PARALLEL_TEXT.
defaults:
  - override /task: frames
  - override /data: tokens

models:
  zulberta_one_mask:
    path: ${runs}/zulberta  # as experiment=zulberta_paper leaves it

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: roberta_one_mask,xlmr_one_mask,zulberta_one_mask,chat
      lang: eng,zul
