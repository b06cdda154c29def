# A folder built by `morphlab corpus`: see docs/corpus.md.
_target_: morphlab.data.corpus.store.Corpus.open
path: ???
