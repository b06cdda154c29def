# The CoNLL-SIGMORPHON 2017 shared task, task 1.
_target_: morphlab.data.morphology.sources.published
_convert_: all
task: ${task}
lang: ${lang}
seed: ${seed}
size: low  # 100 training rows; medium has 1,000 and high 10,000
sizes: [low, medium, high]
name: conll2017
url: https://raw.githubusercontent.com/sigmorphon/conll2017/{commit}
commit: 519bb1677a7c747b3863d37069ffd395062288d8
checksums: conll2017.sha256
languages: {fin: finnish, nav: navajo, tur: turkish}
columns: [lemma, form, tags]
paths:
  train: "{lang}-train-{size}"
  dev: "{lang}-dev"
  test: "{lang}-uncovered-test"
remote_folders: {train: all/task1, dev: all/task1, test: answers/task1}
