# @package _global_
# MRL 2022 inflection with three known clauses of each dev and test lemma, which are not scored.
# It runs as completion, in which the Transformer reads a lemma's known forms.
defaults:
  - override /task: completion
  - override /data: mrl2022
  - override /model: transformer

data:
  known: 3

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      lang: deu,eng,fra,heb,heb_unvoc,rus,spa,swa,tur
