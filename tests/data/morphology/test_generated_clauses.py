from itertools import product

import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.generated_clauses import MAX_ROWS, clauses, sample
from morphlab.data.morphology.rows import TASKS
from morphlab.data.morphology.turkish import PERSONS, PRONOUNS, TENSES, Cell, conjugate


@pytest.mark.parametrize(
    ("lemma", "cell", "clause"),
    [
        ("özlemek", Cell("IND;PRS;PROG", "1,SG", case="ACC", object="2,SG"), "seni özlüyorum."),
        ("koşmak", Cell("IND;PST", "1,PL", question=True), "koştuk mu?"),
        ("yürümek", Cell("IND;FUT", "1,SG", negative=True), "yürümeyeceğim."),
        ("yüzmek", Cell("IND;PRS;HAB", "1,PL", negative=True), "yüzmeyiz."),
        ("kalmak", Cell("IND;PST;HAB", "3,PL", question=True), "kalırlar mıydı?"),
        ("sormak", Cell("NEC;PRS", "2,SG", case="DAT", object="2,SG", reflexive=True), "kendine sormalısın."),
    ],
)
def test_the_grammar_conjugates(lemma, cell, clause):
    assert conjugate(lemma, cell) == clause


@pytest.mark.parametrize("task", ["inflection", "reinflection", "analysis"])
def test_splits_have_their_sizes_and_share_no_lemma(task):
    splits = sample(task, "tur", rows=500)
    parts = splits.train, splits.dev, splits.test
    assert [len(set(part)) for part in parts] == [500, 50, 50]
    lemmas = [{row.lemma for row in part} for part in parts]
    assert len(set.union(*lemmas)) == sum(map(len, lemmas))
    assert all(all(TASKS[task].question(row)) and TASKS[task].answer(row) for part in parts for row in part)
    assert splits.generated and "generated" in splits.notes[0]


def test_the_same_call_gives_the_same_rows_and_other_rows_give_other_hashes():
    assert sample("inflection", "tur", 100) == sample("inflection", "tur", 100)
    assert sample("inflection", "tur", 100).hashes["dev"] != sample("inflection", "tur", 200).hashes["dev"]
    assert clauses(20, seed=1) == clauses(20, seed=1) != clauses(20, seed=2)


@pytest.mark.parametrize(
    ("lang", "rows", "message"), [("deu", 100, "Turkish"), ("tur", MAX_ROWS + 1, "rows")]
)
def test_what_the_sample_cannot_give_is_refused(lang, rows, message):
    with pytest.raises(UserError, match=message):
        sample("inflection", lang, rows)


def test_the_grammar_agrees_with_the_real_turkish_rows(real_data):
    both = False, True
    objects = [(), *product(PRONOUNS, PERSONS, both)]
    cells = (Cell(*verb, *argument) for verb in product(TENSES, PERSONS, both, both) for argument in objects)
    covered = {cell.tags: cell for cell in cells}
    rows = [
        line.split("\t")
        for split in ("trn", "dev", "tst")
        for line in (real_data / f"mrl2022/inf/tur.{split}").read_text(encoding="utf-8").splitlines()
    ]
    rows = [(lemma, covered[tags], clause) for lemma, tags, clause in rows if tags in covered]
    wrong = [(lemma, clause) for lemma, cell, clause in rows if conjugate(lemma, cell) != clause]
    assert len(rows) > 2500
    # The grammar leaves out stems that voice their t (etmek, gütmek), and one real row has azır for azar.
    assert len(wrong) / len(rows) < 0.005
    assert all(lemma.endswith(("etmek", "gütmek")) or "azır" in clause for lemma, clause in wrong)
