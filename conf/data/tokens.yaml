# The frame paper's frames: one token of each sentence, cut by a tokenizer that none of its models has.
defaults:
  - bitext

n: 20000  # for each of two languages; the paper mentions 40,000 frames
tokenizer: google-bert/bert-base-multilingual-cased  # the paper does not name its own
