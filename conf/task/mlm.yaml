# @package _global_
defaults:
  - /data: corpus
  - /model: zulberta_small
  - _self_

task: mlm
lang: zul
workflow: morphlab.runs.tasks.mlm:run
trains: true  # a finished run has a model folder
