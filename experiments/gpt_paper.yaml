# @package _global_
# Acikgoz et al. (2022), section 3.4: prefix-tuning an English GPT and the multilingual one, for analysis.
defaults:
  - override /task: analysis

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
      model: gpt2,mgpt
      seed: 0,1,2
