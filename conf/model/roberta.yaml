defaults:
  - xlmr

name: FacebookAI/roberta-base
