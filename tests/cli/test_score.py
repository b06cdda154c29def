import json
import os


def test_predictions_on_standard_input_are_scored_without_torch(morphlab, tmp_path):
    (tmp_path / "gold.tsv").write_text("went\tgo V;PST\nwas\tbe V;PST\n")
    done = morphlab(
        *["score", "gold.tsv", "-", "--task", "analysis", "--json"],
        input="went\tgo V;PST\nwas\t\n",
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
    )
    scores = json.loads(done.stdout)
    assert (scores["n"], scores["exact_match"], scores["edit_distance"], scores["f1"]) == (2, 50, 4, 50)
    assert "rapidfuzz" in done.stderr
    assert "torch" not in done.stderr


def test_an_unknown_task_lists_the_choices(morphlab):
    done = morphlab("score", "a", "b", "--task", "inf", check=False)
    assert done.returncode == 1
    assert "inflection, reinflection, analysis" in done.stderr


def test_any_listed_form_is_right_unless_the_markers_are_turned_off(morphlab, tmp_path):
    (tmp_path / "gold.tsv").write_text("burn\tV;PST\tburned/burnt\nrain\tV;IMP\t-\n")
    (tmp_path / "pred.tsv").write_text("burn\tV;PST\tburnt\nrain\tV;IMP\t\n")
    command = "score", "gold.tsv", "pred.tsv", "--task", "completion", "--json"
    for options, expected in ([], (1, 100)), (["--variants", "", "--none", ""], (2, 0)):
        scores = json.loads(morphlab(*command, *options).stdout)
        assert (scores["n"], scores["exact_match"]) == expected
