# @package _global_
defaults:
  - /data: mrl2022
  - /model: transformer
  - _self_

task: inflection
lang: tur
workflow: morphlab.runs.tasks.forms:run
trains: true  # a finished run has a model folder
