# @package _global_
# The 27 cells of the MRL 2022 shared task, with our recipe.
augment:
  n: ${pick:${task}-${lang},{inflection-heb:2000},null}  # chosen on dev; null is the default

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      task: inflection,reinflection,analysis
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
