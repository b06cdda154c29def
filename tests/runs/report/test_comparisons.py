import pytest

from morphlab.core.errors import UserError
from morphlab.runs.report.reporting import build_report


def test_two_systems_are_compared_row_by_row(train, runs, table):
    train(model="one", dev=4, test=4)
    train(model="other", dev=36, test=8)
    assert table(build_report([runs]), "Paired comparison: one minus other").rows == [
        ["inflection", "tur", "dev", "one", "+80.0 [+50.0, +100.0]", "ED -1.600 [-2.000, -1.000]"],
        ["inflection", "tur", "test", "unclear", "+10.0 [+0.0, +30.0]", "ED -0.200 [-0.600, +0.000]"],
    ]


def test_a_comparison_needs_known_systems_and_the_same_rows(train, runs, table, rows):
    train("analysis", model="one", dev=40)
    train("analysis", model="other")
    train("analysis", model="third", rows=rows[:20])
    assert table(build_report([runs], ("one", "other")), "Paired").rows[0][3] == "other"
    with pytest.raises(UserError, match="'one', 'other', 'third'"):
        build_report([runs], ("one", "typo"))
    with pytest.raises(UserError, match="never answered the same rows"):
        build_report([runs], ("one", "third"))
