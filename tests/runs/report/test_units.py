from itertools import batched

import pytest

from morphlab.data.morphology.rows import TASKS, Row
from morphlab.runs.report.reporting import build_report
from morphlab.runs.report.units import resampled_units


@pytest.mark.parametrize("task", TASKS)
def test_intervals_are_over_lexemes(train, runs, task):
    train(task, dev=20)
    assert build_report([runs]).results[0].intervals["exact_match"] == (20, 80)


def test_reinflected_clauses_are_joined_by_their_verb_and_not_by_their_pronouns():
    pairs = [("she", "she"), ("she", "you"), ("you", "one"), ("one", "she"), ("one", "you"), ("you", "she")]
    rows = [
        Row(source_form=f"{old} {verb}ed {number}", form=f"{new} may {verb} {number + 100}")
        for verb in ("jump", "climb", "talk")
        for number, (old, new) in enumerate(pairs)
    ]
    units = resampled_units(rows, "reinflection")
    assert len(set(units)) == 3 and all(len(set(verb)) == 1 for verb in batched(units, 6))


def test_suppletive_forms_are_joined_by_a_form_that_they_share():
    rows = [Row(source_form=old, form=new) for old, new in [("go", "went"), ("am", "be"), ("gone", "went")]]
    first, second, third = resampled_units(rows, "reinflection")
    assert first == third != second


def test_one_lexeme_gives_no_interval_and_no_winner(train, runs, rows, table):
    for seed in 0, 1:
        train(rows=rows[:4], dev=1, model="one", seed=seed)
        train(rows=rows[:4], model="other", seed=seed)
    report = build_report([runs])
    assert not report.results[0].intervals
    assert table(report, "Paired").rows[0][3:6] == ["unclear", "-25.0", "ED +0.500"]
