# @package _global_
# Acikgoz et al. (2022), section 2.3: N for each language. They do not list the values that they tried.
defaults:
  - override /model: transformer_paper

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
      augment.n: 0,1000,2000,5000,10000
      seed: 0,1,2
