# @package _global_
# Acikgoz et al. (2022), sections 2.3 and 3.3.1: their Transformer with and without hallucinated rows.
defaults:
  - override /model: transformer_paper

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      task: inflection,reinflection
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
      augment: none,hallucinate_paper
      seed: 0,1,2
