# UniMorph paradigms (CC BY-SA 3.0): one repository and one unsplit file for each language.
_target_: morphlab.data.morphology.sources.published
_convert_: all
task: ${task}
lang: ${lang}
seed: ${seed}
also: null  # further languages to train the same model on, as a list
name: unimorph
url: https://raw.githubusercontent.com/unimorph/{lang}/{commit}
commit: {zul: cc7adc828d0ee63b282a44a105b11689ec5951da}
checksums: unimorph.sha256
languages: [zul]
columns: [lemma, form, tags]
paths:
  train: "{lang}"
