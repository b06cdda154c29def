from morphlab.data.morphology.rows import Row
from morphlab.runs.report.mistakes import find_mistakes
from morphlab.runs.report.reporting import build_report


def test_predictions_may_have_windows_line_ends_and_a_carriage_return_in_a_cell(train, runs):
    row = Row("a\rb", "PST", "c")
    for file in (train(rows=[row]) / "predictions").iterdir():
        file.write_bytes(b"a\rb\tPST\tc\r\n")
    assert build_report([runs]).results[0].predictions == [(row, "c", "c")]


def test_any_listed_form_is_right_in_scores_intervals_and_errors(train, runs):
    rows = [Row(verb, "PST", verb + ending) for verb in ("burn", "spell") for ending in ("ed", "t")]
    answers = "burn\tPST\tburnt\n" * 2 + "spell\tPST\tspellt\n" + "spell\tPST\tspelt\n"
    (train(rows=rows) / "predictions/dev.tsv").write_text(answers)
    result = build_report([runs]).results[0]
    assert (result.scores["exact_match"], result.scores["edit_distance"]) == (75, 0.25)
    assert result.intervals["exact_match"] == (50, 100)
    (group,) = find_mistakes(result).by_lemma
    assert "".join(piece.text for piece in group.examples[0].gold[0]) == "spellt"
