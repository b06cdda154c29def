# The CoNLL-SIGMORPHON 2017 shared task, task 1, or with task=completion its task 2.
_target_: morphlab.data.morphology.sources.published
_convert_: all
task: ${task}
lang: ${lang}
seed: ${seed}
also: null  # further languages to train the same model on, as a list
size: low  # 100 training rows, or 10 whole paradigms; medium has 1,000 or 50, and high 10,000 or 200
sizes: [low, medium, high]
name: conll2017
url: https://raw.githubusercontent.com/sigmorphon/conll2017/{commit}
commit: 519bb1677a7c747b3863d37069ffd395062288d8
checksums: conll2017.sha256
languages: {
  ara: arabic, ben: bengali, bul: bulgarian, cat: catalan, ces: czech, ckb: sorani, cym: welsh,
  dan: danish, deu: german, dsb: lower-sorbian, eng: english, est: estonian, eus: basque, fao: faroese,
  fas: persian, fin: finnish, fra: french, gla: scottish-gaelic, gle: irish, hai: haida,
  hbs: serbo-croatian, heb: hebrew, hin: hindi, hun: hungarian, hye: armenian, isl: icelandic,
  ita: italian, kat: georgian, klr: khaling, kmr: kurmanji, lat: latin, lav: latvian, lit: lithuanian,
  mkd: macedonian, nav: navajo, nld: dutch, nno: norwegian-nynorsk, nob: norwegian-bokmal, pol: polish,
  por: portuguese, que: quechua, ron: romanian, rus: russian, slk: slovak, slv: slovene,
  sme: northern-sami, spa: spanish, sqi: albanian, swe: swedish, tur: turkish, ukr: ukrainian, urd: urdu}
columns: [lemma, form, tags]
paths:
  train: "{lang}-train-{size}"
  dev: "{lang}-dev"
  test: "{lang}-uncovered-test"
remote_folders: {train: all/task1, dev: all/task1, test: answers/task1}
completion:  # for that task, in place of the two keys above
  paths:
    train: "task2/{lang}-train-{size}"
    covered: "task2/{lang}-covered-{scored}"
    uncovered: "task2/{lang}-uncovered-{scored}"
  remote_folders: {train: all, covered: all, dev: all, test: answers}
scored: test  # or dev: whose paradigms task=completion fills
