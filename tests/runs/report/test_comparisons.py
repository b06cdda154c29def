from random import Random

import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.rows import Row
from morphlab.runs.report.reporting import build_report


def test_two_systems_are_compared_row_by_row(train, runs, table):
    for seed in 0, 1:
        train(model="one", dev=4, test=4, seed=seed)
        train(model="other", dev=36, test=8, seed=seed)
    assert [row[2:6] for row in table(build_report([runs]), "Paired comparison: one minus other").rows] == [
        ["dev", "one", "+80.0 [+50.0, +100.0]", "ED -1.600 [-2.000, -1.000]"],
        ["test", "unclear", "+10.0 [+0.0, +30.0]", "ED -0.200 [-0.600, +0.000]"],
    ]


def test_a_system_with_one_seed_neither_wins_nor_loses(train, runs, table):
    train(model="other", dev=36)
    for seed, shown in enumerate([["1, 1", "ED ?, ?"], ["2, 1", "ED 0.141, ?"]]):
        train(model="one", dev=4 * seed, seed=seed)
        paired = table(build_report([runs]), "Paired")
        assert paired.rows[0][3] == "needs seeds" and paired.rows[0][6:] == shown
        assert "seed=0,1,2" in paired.notes[-1]
    overview = table(build_report([runs]), "mrl2022, dev")
    assert [row[3].partition("]")[2] for row in overview.rows] == [" SD 0.141 of 2 seeds", ""]


@pytest.mark.parametrize(("worse_by", "winners"), [(0, set()), (0.3, {"one"})])
def test_the_luck_of_seeds_names_no_winner_and_a_real_difference_does(train, runs, table, worse_by, winners):
    """Each seed has an error rate of its own, which no resampling of rows can see."""
    random, rows = Random(0), [Row(f"verb{n}", "PST", f"form{n}") for n in range(300)]

    def errors(usual):
        rate = random.gauss(usual, 0.05)
        return {n for n in range(len(rows)) if random.random() < rate}

    for lang in "abcdefgh":
        for seed in range(3):
            for model, rate in ("one", 0.2), ("other", 0.2 + worse_by):
                train(model=model, lang=lang, seed=seed, rows=rows, dev=errors(rate), test=errors(rate))
    verdicts = [row[3] for row in table(build_report([runs]), "Paired").rows]
    assert len(verdicts) == 16 and set(verdicts) == (winners or {"unclear"})


def test_a_comparison_needs_known_systems_and_the_same_rows(train, runs, table, rows):
    for seed in 0, 1:
        train("analysis", model="one", dev=40, seed=seed)
        train("analysis", model="other", seed=seed)
    train("analysis", model="third", rows=rows[:20])
    assert table(build_report([runs], ("one", "other")), "Paired").rows[0][3] == "other"
    with pytest.raises(UserError, match="'one', 'other', 'third'"):
        build_report([runs], ("one", "typo"))
    with pytest.raises(UserError, match="never answered the same rows"):
        build_report([runs], ("one", "third"))
