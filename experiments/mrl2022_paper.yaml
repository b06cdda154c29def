# Inflection and reinflection with the Transformer of Acikgoz et al. (2022). This one needs a GPU.
defaults:
  - override /model: transformer_paper

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      task: inflection,reinflection
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
