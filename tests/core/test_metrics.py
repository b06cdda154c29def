import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.metrics import closest_golds, row_scores, score
from morphlab.data.morphology.answers import paired_answers
from morphlab.data.morphology.rows import TASKS


def test_edit_distance_is_counted_in_characters_and_in_bytes():
    assert row_scores("он", "она", "inflection") == {
        "exact_match": 0,
        "edit_distance": 1,
        "edit_distance_bytes": 2,
    }


def test_decomposed_accents_match_but_the_order_of_marks_counts():
    assert row_scores("é", "e\u0301", "inflection")["exact_match"] == 100
    assert row_scores("\u05d1\u05bc\u05b8", "\u05d1\u05b8\u05bc", "inflection")["exact_match"] == 0


@pytest.mark.parametrize(
    ("predicted", "f1"),
    [
        ("go NOM(SG,3);PST;", 100),
        ("go PST;NOM(3,PL)", 100 * 5 / 6),
        ("be PST;NOM(3,SG)", 50),
        ("go PST;PST;NOM(3,SG)", 200 * 6 / 13),
        ("go on PST;NOM(3,SG)", 200 * 6 / 13),
        ("go PST;NOM(3,SG", 0),
        ("", 0),
    ],
)
def test_f1_weighs_the_lemma_as_three_features(predicted, f1):
    assert row_scores("go PST;NOM(3,SG)", predicted, "analysis")["f1"] == pytest.approx(f1)


@given(st.text("aя ;,()", max_size=12))
def test_any_prediction_gets_scores_in_range(predicted):
    scores = row_scores("a A(B)", predicted, "analysis")
    assert 0 <= scores["f1"] <= 100
    assert 0 < scores["edit_distance"] <= scores["edit_distance_bytes"]


def test_rows_are_averaged():
    scores = score(["went", "was"], ["went", ""], "inflection")
    assert 0 < scores.pop("chrf") < 100
    assert scores == {"n": 2, "exact_match": 50, "edit_distance": 1.5, "edit_distance_bytes": 1.5}


@pytest.mark.parametrize(
    ("predictions", "closest"),
    [
        (["burnt", "burnt", "burnt", "burnt"], ["burnt", "burnt", "turned", ""]),
        (["burnede", "burrnt", "", ""], ["burned", "burnt", "turned", ""]),
        (["burne", "burne", "turned", "burned"], ["burned", "burnt", "turned", ""]),
    ],
)
def test_a_row_is_held_to_the_nearest_form_listed_for_its_question(predictions, closest):
    questions, golds = ["burn", "burn", "turn", "burn"], ["burned", "burnt", "turned", ""]
    assert closest_golds(questions, golds, predictions, "inflection") == closest


def test_an_analysis_is_held_to_its_own_gold():
    golds = ["put V;PST", "put V;PRS"]
    assert closest_golds(["put", "put"], golds, golds[::-1], "analysis") == golds


def test_the_official_scorers_figures_are_reproduced(real_data):
    folder = real_data / "scoring"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        task = expected.pop("task")
        scores = score(*paired_answers(folder / f"{name}.gold", folder / f"{name}.pred", TASKS[task]), task)
        assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=1e-4)


def test_an_analysis_need_not_repeat_the_semicolon_that_ends_its_gold():
    golds, answers = ["go V;", "go V;", "go V"], ["go V", "go V;", "go V;"]
    assert closest_golds(["go"] * 3, golds, answers, "analysis") == ["go V", "go V;", "go V"]
