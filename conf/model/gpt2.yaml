# @package _global_
# The English model that Acikgoz et al. (2022) set against mGPT. They do not say which GPT it was.
defaults:
  - mgpt
  - _self_

model:
  name: openai-community/gpt2
