# Your own tables: see docs/files.md.
_target_: morphlab.data.morphology.sources.files
_convert_: all
task: ${task}
seed: ${seed}
train: null  # a file, or a list such as [nouns.csv,verbs.xlsx]
dev: null  # without one, a tenth of the training file's lemmas
test: null  # likewise; it may lack the answers
columns: null  # such as [lemma,form,tags], where the file leaves them in doubt
encoding: null  # such as cp1252, for a file that is not Unicode
# What a form's cell may hold in place of one form, as lists. null is the usual marks, and [] none.
gap: null  # ?
none: null  # a dash or #DEF#: the cell does not exist
variants: null  # what divides dived/dove
