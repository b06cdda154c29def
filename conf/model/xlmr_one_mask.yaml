# The paper's method: the likeliest single tokens.
defaults:
  - xlmr

one_mask: true
