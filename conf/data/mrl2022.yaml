# The MRL 2022 shared task on clause-level morphology (Goldman and others).
_target_: morphlab.data.morphology.sources.published
_convert_: all
task: ${task}
lang: ${lang}
seed: ${seed}
also: null  # further languages to train the same model on, as a list
name: mrl2022
url: https://raw.githubusercontent.com/omagolda/MRL_shared-task_2022/{commit}
commit: a73193c5c53229355f5afc0d59a94bfcea238475
checksums: mrl2022.sha256
languages: [deu, eng, fra, heb, heb_unvoc, rus, spa, swa, tur]
tasks: {inflection: inf, reinflection: reinf, analysis: analysis, completion: inf}
paths:
  train: "{task}/{lang}.trn"
  dev: "{task}/{lang}.dev"
  test: "{task}/{lang}.tst"
