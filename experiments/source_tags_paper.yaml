# @package _global_
# Acikgoz et al. (2022), section 3.3.2: reinflection with and without the source clause's tags.
defaults:
  - override /task: reinflection
  - override /model: transformer_paper

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
      model.batches.source_tags: false,true
      seed: 0,1,2
