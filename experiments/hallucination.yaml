# @package _global_
# How many hallucinated rows each language wants. `morphlab report` names the best N on dev.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
      augment.n: 0,2000,5000,10000,20000
      seed: 0,1,2
