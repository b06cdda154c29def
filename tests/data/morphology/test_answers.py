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


@pytest.mark.parametrize(
    "header",
    [
        "form\tprediction",
        "gold\tpredicted",
        "Form\tPredicted form",
        "word\tsystem output",
        "answer\tguess",
        "expected\tform",
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_one_file_with_gold_and_predictions_gives_each_its_column(pair, header, order):
    names, cells = ("\t".join(two[::order]) for two in (header.split("\t"), ["went", "goed"]))
    both = f"lemma\ttags\t{names}\ngo\tV;PST\t{cells}\n"
    assert pair(both, both) == (["went"], ["goed"])


@pytest.mark.parametrize(
    "predicted",
    [
        "form\tlemma\ttags\tprediction\nwent\tgo\tV;PST\tgo V;PRS\n",
        "form\tanalysis\tguess\nwent\tgo V;PST\tgo V;PRS\n",
        "form\tlemma\ttags\tpredicted_lemma\tpredicted_tags\nwent\tgo\tV;PST\tgo\tV;PRS\n",
        "went\tgo V;PRS\t0.6\tgo V;PST\t4e-01\n",
    ],
)
def test_a_predicted_analysis_wins_over_the_gold_beside_it(pair, predicted):
    assert pair("went\tgo V;PST\n", predicted, "analysis") == (["go V;PST"], ["go V;PRS"])


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("form\tform 2", "'form' and 'form 2'"),
        ("prediction A\tprediction B", "'prediction A' and 'prediction B'"),
        ("form\ttahmin", "'form' repeats the gold, and 'tahmin'"),
        ("doğru\ttahmin", "No heading says"),
    ],
)
def test_two_columns_that_could_be_the_predictions_are_refused(pair, names, message):
    with pytest.raises(UserError, match=message):
        pair("go\tV;PST\twent\n", f"lemma\ttags\t{names}\ngo\tV;PST\twent\tgoed\n")


def test_a_perfect_system_may_keep_the_golds_other_columns_and_add_figures(pair):
    gold = "lemma\ttags\tform\tgloss\ngo\tV;PST\twent\tleft\n"
    assert pair(gold, "lemma\ttags\tform\tgloss\tp\ngo\tV;PST\twent\tleft\t0.9\n") == (["went"], ["went"])


@pytest.mark.parametrize(
    "predicted",
    [
        "go\tV;PST\t\nbe\tV;PST\tXX\ndo\tV;PST\tXX\n",
        "go\tV;PST\t\nbe\tV;PST\tXX\t0.9\twas\t1e-05\ndo\tV;PST\tXX\t1\n",
    ],
)
def test_the_output_of_predict_is_read_whatever_its_answers(pair, predicted):
    assert pair(GOLD, predicted) == (["went", "was", "did"], ["", "XX", "XX"])


@pytest.mark.parametrize(
    "gold",
    [
        "burn\tV;PST\tburned\nburn\tV;PST\tburnt\nturn\tV;PST\tturned\n",
        "burn\tV;PST\tburned/burnt\nturn\tV;PST\tturned\n",
        "burn\tV;PST\tburned/burnt\nrain\tV;IMP\t-\nturn\tV;PST\tturned\n",
        "id,lemma,tags,form\n1,burn,V;PST,burned\n2,burn,V;PST,burnt\n3,turn,V;PST,turned\n",
    ],
)
def test_any_listed_form_of_a_cell_is_right(pair, gold):
    predicted = "burn\tV;PST\tburnt\n" * 2 + "turn\tV;PST\tburnt\n"
    assert pair(gold, predicted) == (["burnt", "burnt", "turned"], ["burnt"] * 3)


@pytest.mark.parametrize("answer", ["burned", "burnt", "burned/burnt"])
def test_a_cell_with_variants_may_have_one_prediction(pair, answer):
    assert pair("burned/burnt\n", f"{answer}\n") == ([answer], [answer])


@pytest.mark.parametrize(
    ("gold", "task"),
    [
        ("am\nis\n", "inflection"),
        ("lemma\tform\nbe\tam\nbe\tis\n", "inflection"),
        ("tags\tform\nV;PRS\tam\nV;PRS\tis\n", "inflection"),
        ("lemma\ttags\tperson\tform\nbe\tV;PRS\t1\tam\nbe\tV;PRS\t3\tis\n", "inflection"),
        ("lemma\ttags\tkişi\tform\nbe\tV;PRS\t1\tam\nbe\tV;PRS\t3\tis\n", "inflection"),
        ("lemma\ttags\tform\nbe\t3s\tam\nbe\t3S\tis\n", "inflection"),
        ("lemma\ttags\tform\nam\tV;PRS\tam\nis\tV;PRS\tis\n", "reinflection"),
    ],
)
def test_the_form_of_another_cell_is_wrong(pair, gold, task):
    assert pair(gold, "is\nam\n", task) == (["am", "is"], ["is", "am"])


def test_feature_columns_join_the_tags(pair):
    gold = "lemma\ttags\tsubject\tform\nbe\tV\t1\tam\n"
    assert pair(gold, "be\tV;subject=1\tis\n") == (["am"], ["is"])
    assert pair(gold.replace("subject", "person"), "am\tbe V;1\n", "analysis") == (["be V;1"], ["be V;1"])


@pytest.mark.parametrize("marker", ["?", "—", "#DEF#", "#N/A", "≈ was"])
def test_a_marker_or_a_guess_is_no_gold(pair, marker):
    assert pair(GOLD.replace("was", marker), "a\nb\nc\n") == (["went", "did"], ["a", "c"])


@pytest.mark.parametrize("mark", ["\ufeff", "\u200b", "\xad", "\u200f"])
def test_invisible_characters_make_no_answer_wrong(pair, mark):
    marked = GOLD.replace("be", f"{mark}be").replace("was", f"{mark}wa{mark}s")
    assert pair(marked, GOLD) == pair(GOLD, marked) == (["went", "was", "did"],) * 2


@pytest.mark.parametrize("answer", ["go V;PST", "go V;PST;"])
def test_an_analysis_gold_that_ends_in_a_semicolon_can_be_matched(pair, answer):
    assert pair("went\tgo V;PST;\n", f"went\t{answer}\n", "analysis") == ([answer], [answer])


def test_each_form_of_a_paradigm_is_analysed(pair):
    gold = "lemma\ttags\tform\nburn\tV;PST\tburned/burnt\nburn\tV;PRS\t?\n"
    predicted = "burned\tburn V;PST\nburnt\tburnt V\n"
    assert pair(gold, predicted, "analysis") == (["burn V;PST"] * 2, ["burn V;PST", "burnt V"])


@pytest.mark.parametrize("first", ["source form", "lemma"])
def test_reinflection_without_source_tags_is_read_as_predict_writes_it(pair, first):
    gold = f"{first}\ttags\tform\n{GOLD}"
    predicted = "go\tV;PST\t\nbe\tV;PST\tXX\t0.9\ndo\tV;PST\tdid\t1\n"
    assert pair(gold, predicted, "reinflection") == (["went", "was", "did"], ["", "XX", "did"])
