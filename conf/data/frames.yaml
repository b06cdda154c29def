# Fixed frames: a sentence with a blank, a tab, the word. See docs/frames.md.
_target_: morphlab.data.frames.sets.fixed
path: null  # a file, or a folder with LANG.dev.tsv and LANG.test.tsv; by default zulu/frames in the data folder
lang: ${lang}
n: null  # score only this many frames of each file, the same ones for every model
encoding: null
