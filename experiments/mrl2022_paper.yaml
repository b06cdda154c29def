# @package _global_
# The same cells with the three systems of Acikgoz et al. (2022). This one needs a GPU.
defaults:
  - override /model: "${pick:${task},{analysis:mgpt},transformer_paper}"

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      task: inflection,reinflection,analysis
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
