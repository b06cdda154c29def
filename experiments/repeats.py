"""Score inflectors of docs/verbs.csv on made-up Turkish verbs whose stems repeat a syllable.

Usage: python experiments/repeats.py RUN...
"""

import sys
from itertools import product
from random import Random
from statistics import fmean

import morphlab
from morphlab.data.morphology.turkish import PERSONS, Cell, conjugate

random, questions = Random(0), []
for start, vowel, end in product("bdgksty", "aeıiuü", "lnr"):
    syllable, low = start + vowel + end, "a" if vowel in "aıu" else "e"
    stem = random.choice(["{0}{0}", "{0}{0}l{1}n", "{0}{0}{0}", "k{1}{0}{0}"]).format(syllable, low)
    cells = (Cell(tense, random.choice(PERSONS), random.random() < 0.5) for tense in ("IND;PST", "IND;FUT"))
    questions += [(stem, f"{stem}m{low}k", cell) for cell in cells]

for run in sys.argv[1:]:
    forms = morphlab.load(run).inflect_batch((lemma, cell.tags) for _, lemma, cell in questions)
    pairs = list(zip(forms, questions, strict=True))
    right = fmean(form == conjugate(lemma, cell) for form, (_, lemma, cell) in pairs)
    whole = fmean(
        form.startswith(stem) and form.count(stem[-3:]) <= conjugate(lemma, cell).count(stem[-3:])
        for form, (stem, lemma, cell) in pairs
    )
    print(
        f"{run}: of {len(pairs)} forms, {right:.1%} are right and {whole:.1%} have the stem whole and once."
    )
