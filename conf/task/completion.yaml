# @package _global_
defaults:
  - /data: conll2017
  - /model: ensemble
  - _self_

task: completion
lang: tur
workflow: morphlab.runs.tasks.forms:run
trains: true  # a finished run has a model folder
