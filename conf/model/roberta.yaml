defaults:
  - xlmr

name: FacebookAI/roberta-base
window: null
