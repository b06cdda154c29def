# @package _global_
# Section 5 of the frame-filling paper: zulBERTa and its loss curve. Add data.path=CORPUS.
defaults:
  - override /task: mlm
  - override /model: zulberta

out: ${runs}/zulberta  # where experiment=frames_paper looks

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: zul
