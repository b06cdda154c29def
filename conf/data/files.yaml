# Your own tables: see docs/files.md.
_target_: morphlab.data.morphology.sources.files
_convert_: all
task: ${task}
seed: ${seed}
train: null
dev: null  # without one, a tenth of the training file's lemmas
test: null  # likewise; it may lack the answers
columns: null  # such as [lemma,form,tags], where the file leaves them in doubt
encoding: null  # such as cp1252, for a file that is not Unicode
