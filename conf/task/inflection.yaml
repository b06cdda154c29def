# @package _global_
defaults:
  - /data: mrl2022
  - /model: transformer
  - _self_

task: inflection
lang: tur
workflow: morphlab.workflows.morphology:run
