# The 27 cells of the MRL 2022 shared task, with our recipe.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      task: inflection,reinflection,analysis
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
