# The paper's method with the network of a task=mlm run: the likeliest single tokens.
defaults:
  - zulberta_plain

one_mask: true
