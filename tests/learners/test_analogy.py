from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphlab.learners.analogy import votes
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.patterns import pattern
from morphlab.learners.ensemble.ensemble import Ensemble
from morphlab.learners.examples import Example
from morphlab.learners.hiding import hide
from morphlab.learners.paradigms import Paradigms
from morphlab.learners.ranking import Choices, Usual

STEMS = ["".join(letters) for letters in product("ptk", "aiu", "lmn", "aio")]
words = st.text("abc ", min_size=1, max_size=9).map(str.strip).filter(bool)


def row(lemma, tags, form=""):
    return Example("inflection", lemma, form, wanted=tags)


def best(learner, lemma, tags):
    return learner.guesses([row(lemma, tags)])[0][0].form


@given(words, words)
@settings(max_examples=500)
def test_a_pattern_makes_its_own_target(source, target):
    assert pattern(source, target).apply(source) == target


@pytest.mark.parametrize(
    ("source", "target", "word", "changed"),
    [
        ("spielen", "gespielt", "machen", "gemacht"),
        ("geben", "gegeben", "laden", "geladen"),
        ("Gast", "Gäste", "Strand", "Strände"),
        ("kataba", "yaktubu", "darasa", "yadrusu"),
        ("sulat", "sumulat", "basa", "bumasa"),
        ("cantar", "canto", "vivir", ""),
    ],
)
def test_a_pattern_carries_over_to_words_that_have_what_changes(source, target, word, changed):
    assert pattern(source, target).apply(word) == changed


def test_a_new_form_is_taken_in_at_once():
    cells = [(stem, ("ka", "ku")[n % 2]) for n, stem in enumerate(STEMS)]
    learner = Analogy.fit(
        [row(s, tags, s + end + more) for s, end in cells for tags, more in (("A", ""), ("B", "s"))]
    )
    for ending in ("ka", "ku"):
        learner.add([row(f"ro{ending}r", "A", f"ro{ending}r{ending}")])
        assert best(learner, f"ro{ending}r", "B") == f"ro{ending}r{ending}s"


def test_a_cell_that_no_lexeme_has_is_made_by_proportion():
    cells = {"SG;NOM": "", "PL;NOM": "ler", "SG;DAT": "e", "PL;DAT": "lere", "SG;ABL": "den", "SG;PSS": "im"}
    rows = [
        row(stem, tags, "pi" * ("PL" in tags) + stem + end.removeprefix("ler"))
        for stem in STEMS
        for tags, end in cells.items()
    ]
    assert best(Analogy.fit(rows), STEMS[0], "PL;ABL") == f"pi{STEMS[0]}den"


def test_one_form_can_tell_the_prefix_and_another_the_tone():
    kinds = list(product(("n", "ky"), ("¹", "²⁴")))
    rows = [
        row(stem, f"{aspect};{person}", prefix * (aspect == "HAB") + stem + (tone if person == "1" else "³"))
        for n, stem in enumerate(STEMS)
        for prefix, tone in [kinds[n * 7 // 3 % 4]]
        for aspect, person in product(("HAB", "PFV"), "13")
    ]
    learner = Analogy.fit([*rows, row("sewe", "HAB;3", "kysewe³"), row("sewe", "PFV;1", "sewe²⁴")])
    assert best(learner, "sewe", "HAB;1") == "kysewe²⁴"


def test_a_cells_own_form_never_votes_for_itself():
    rows = [row(stem, tags, stem + tags.lower()) for stem in STEMS for tags in "AB"]
    learner = Analogy.fit([*rows, row("sewe", "A", "sewea"), row("sewe", "B", "went")])
    assert [guess.form for guess in learner.guesses([row("sewe", "B")])[0]] == ["seweb"]


def test_a_table_in_blocks_gives_the_same_forms(monkeypatch):
    learner = Analogy.fit([row(stem, "PL", stem + stem[-1] + "r") for stem in STEMS])
    monkeypatch.setattr(votes, "BLOCK", 8)
    assert [best(learner, word, "PL") for word in ("sala", "zeno")] == ["salaar", "zenoor"]


@given(st.lists(st.tuples(words, st.sampled_from(["A", "B", "A;C"]), words), min_size=1, max_size=8), words)
def test_any_table_gives_every_cell_a_guess_and_chances_that_sum_to_less_than_one(cells, lemma):
    learner = Analogy.fit([row(*cell) for cell in cells])
    for guesses in learner.guesses([row(own, tags) for own in (lemma, cells[0][0]) for tags in ("A", "B;C")]):
        assert (
            guesses
            and all(guess.form for guess in guesses)
            and sum(guess.confidence for guess in guesses) < 1
        )


def test_hidden_forms_are_out_of_the_table_and_asked_only_once():
    table, asked = Paradigms(row(stem, tags, stem + tags) for stem in STEMS for tags in "ABC"), []
    for left, hidden in hide(table, seed=0):
        assert not any(map(Paradigms(left).answers, hidden)) and all(map(table.answers, hidden))
        asked += hidden
    assert len(asked) == len(set(asked)) > 200


def test_confidence_moves_to_how_often_the_forms_are_right():
    choices = Choices(np.ones((1000, 1)), np.arange(1000), np.arange(1000) >= 500)
    right = np.arange(1000) % 10 < np.where(choices.bare, 3, 8)
    assert choices.chances(choices.fit(right, Usual((3.0,), 6)))[[0, -1]] == pytest.approx(
        [0.8, 0.3], abs=0.05
    )


def test_the_ensemble_is_sure_only_where_the_network_agrees():
    analogy = Analogy.fit([row(stem, "PL", stem + "r") for stem in STEMS])
    ballots, choices = analogy.choices([row("sewa", "PL")] * 2)
    assert [ballot.forms for ballot in ballots] == [["sewar"]] * 2
    heard = np.array([0.99, 0.001])
    choices = choices._replace(evidence=np.column_stack([choices.evidence, np.log1p(heard / 1e-5), heard]))
    agreed, disputed = Ensemble.rate(analogy, choices, np.array([Ensemble.USUAL.weights] * 2))
    assert agreed > 0.95 and disputed < 0.6
