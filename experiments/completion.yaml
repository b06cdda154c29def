# @package _global_
# Task 2 of CoNLL-SIGMORPHON 2017 in all its languages. Choose the size with data.size=low or medium.
defaults:
  - override /task: completion

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: analogy,ensemble
      lang: ara,ben,bul,cat,ces,ckb,cym,dan,deu,dsb,eng,est,eus,fao,fas,fin,fra,gla,gle,hai,hbs,heb,
        hin,hun,hye,isl,ita,kat,klr,kmr,lat,lav,lit,mkd,nav,nld,nno,nob,pol,por,que,ron,rus,slk,
        slv,sme,spa,sqi,swe,tur,ukr,urd
