# Frames drawn from parallel text. See docs/frames.md.
_target_: morphlab.data.frames.bitext.bitext
path: ???  # line-aligned files (their folder, their common name or one of them), or NLLB's gzipped table
lang: ${lang}
seed: ${seed}
n: 2000
tokenizer: null  # blank one token of this tokenizer, as in the paper, and not a whole word
column: null  # counted from 1, in a table whose name does not give its languages
