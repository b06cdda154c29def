# @package _global_
defaults:
  - /data: sample
  - /model: xlmr
  - _self_

task: frames
lang: zul
workflow: morphlab.runs.tasks.filling:run
