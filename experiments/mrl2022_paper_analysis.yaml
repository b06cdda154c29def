# Analysis with the prefix-tuned mGPT of Acikgoz et al. (2022). This one needs a GPU.
defaults:
  - override /task: analysis
  - override /model: mgpt

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
