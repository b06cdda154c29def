# @package _global_
defaults:
  - /data: corpus
  - /model: zulberta_small
  - _self_

task: mlm
lang: zul
workflow: morphlab.workflows.mlm:run
