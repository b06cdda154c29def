"""A learner and a data set of your own: see docs/extending.md."""

import json
from collections import Counter, defaultdict
from itertools import product

from rapidfuzz.distance import Prefix

from morphlab.data.morphology.rows import Row, Splits
from morphlab.learners.learner import Candidate, Learner


class Suffixes(Learner):
    """Changes a lemma's end as the known lemmas with the same last letters do."""

    def __init__(self, rules, letters):
        self.rules, self.letters = rules, letters

    @classmethod
    def fit(cls, examples, training, letters):
        rules = defaultdict(list)
        for example in examples:
            stem = Prefix.similarity(example.source, example.target)
            change = [len(example.source) - stem, example.target[stem:]]
            rules[f"{example.source[-letters:]} {example.wanted}"].append(change)
        return cls(rules, letters)

    def save(self, folder):
        (folder / "rules.json").write_text(json.dumps([self.rules, self.letters]))

    @classmethod
    def load(cls, folder, accelerator):
        return cls(*json.loads((folder / "rules.json").read_text()))

    def propose(self, examples, count):
        return [[Candidate(form, "", p) for form, p in self._forms(e).most_common(count)] for e in examples]

    def score(self, examples):
        return [self._forms(example)[example.target] for example in examples]

    def _forms(self, example):
        lemma, forms = example.source, Counter()
        changes = self.rules.get(f"{lemma[-self.letters :]} {example.wanted}", [])
        for cut, ending in changes:
            forms[lemma[: len(lemma) - cut] + ending] += 1 / len(changes)
        return forms


def nouns():
    """Made-up nouns, whose plural depends on their last letter."""
    lemmas = ["".join(letters) for letters in product("kmst", "aio", "lnr", "ae")]
    rows = [Row(lemma, "N;PL", f"{lemma}l{lemma[-1]}r") for lemma in lemmas]
    return Splits(train=rows[:48], dev=rows[48:60], test=rows[60:])
