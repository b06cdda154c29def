# The SIGMORPHON 2023 shared task on word-level inflection, part 1.
_target_: morphlab.data.morphology.sources.published
_convert_: all
task: ${task}
lang: ${lang}
seed: ${seed}
also: null  # further languages to train the same model on, as a list
name: sigmorphon2023
url: https://raw.githubusercontent.com/sigmorphon/2023InflectionST/{commit}/part1/data
commit: e7f1b325b76b41e9ead998e449b17ec1cf536a9c
checksums: sigmorphon2023.sha256
languages: [afb, amh, arz, bel, dan, deu, eng, fin, fra, grc, heb, heb_unvoc, hun, hye, ita, jap, kat, klr,
            mkd, nav, rus, san, sme, spa, sqi, swa, tur]
columns: [lemma, tags, form]
paths:
  train: "{lang}.trn"
  dev: "{lang}.dev"
  test: "{lang}.tst"
