"""Inflecting a lemma as the known lemmas that are most like it inflect. It needs no training and no torch."""
