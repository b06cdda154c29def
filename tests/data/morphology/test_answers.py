import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.answers import paired_answers
from morphlab.data.morphology.rows import TASKS

GOLD = "go\tV;PST\twent\nbe\tV;PST\twas\ndo\tV;PST\tdid\n"


@pytest.fixture
def pair(tmp_path):
    def run(gold, predicted, task="inflection"):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "pred").write_text(predicted)
        return paired_answers(tmp_path / "gold", tmp_path / "pred", TASKS[task])

    return run


@pytest.mark.parametrize(
    "gold",
    [
        GOLD,
        "went\nwas\ndid\n\n",
        "go\twent\tV;PST\n\nbe\twas\tV;PST\ndo\tdid\tV;PST\n",
        "Verbs\nForm,Lemma,Tags,Gloss\nwent,go,v pst,a\nwas,be,v pst,b\ndid,do,v pst,c\n",
    ],
)
@pytest.mark.parametrize(
    ("predicted", "answers"),
    [
        ("goed\n\ndid\n", ["goed", "", "did"]),
        ("\nbe, ed\n\n\n", ["", "be, ed", ""]),
        ("go\tV;PST\tgoed\nbe\tV;PST\ndo\tV;PST\t\n", ["goed", "", ""]),
        ("go\tV;PST\t\nbe\tV;PST\t\ndo\tV;PST\t\n", ["", "", ""]),
        ("lemma,tags,prediction,p\ngo,V;PST,goed,0.5\n\nbe,V;PST,,0\ndo,V;PST,did,1\n", ["goed", "", "did"]),
    ],
)
def test_empty_predictions_never_shift_the_rows(pair, gold, predicted, answers):
    assert pair(gold, predicted) == (["went", "was", "did"], answers)


def test_typed_tags_are_mended_and_a_systems_slips_are_not(pair):
    gold = "go\tv pst\twent\nbe\tV;PST\twas\ndo\tV;PST\tdid\n"
    assert pair(gold, "go v; pst\nbe V;NOM(1\ndo V;;PST\n", "analysis") == (
        ["go V;PST", "be V;PST", "do V;PST"],
        ["go V;PST", "be V;NOM(1", "do V;;PST"],
    )


def test_rows_without_gold_are_left_out_with_a_warning(pair, caplog):
    assert pair(GOLD.replace("was", ""), "a\nb\nc\n") == (["went", "did"], ["a", "c"])
    assert "line 2: The row has no answer" in caplog.text


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (GOLD, "went\nwas\n", "has 3 rows and .* has 2"),
        (GOLD, GOLD.replace("be", "is"), "pred, line 2 answers 'is V;PST'"),
        ("go\tV;PST\n", "went\n", "no answers"),
        (GOLD, "", "has 0"),
    ],
)
def test_files_that_do_not_correspond_are_refused(pair, gold, predicted, message):
    with pytest.raises(UserError, match=message):
        pair(gold, predicted)
