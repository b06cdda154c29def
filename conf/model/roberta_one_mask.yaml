# The paper's method: the likeliest single tokens.
defaults:
  - roberta

one_mask: true
