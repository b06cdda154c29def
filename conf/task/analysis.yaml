# @package _global_
defaults:
  - /data: mrl2022
  - /model: transformer
  - _self_

task: analysis
lang: tur
workflow: morphlab.workflows.morphology:run
