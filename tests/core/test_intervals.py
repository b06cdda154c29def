import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.intervals import interval


def test_independent_rows_give_the_normal_interval_of_a_proportion():
    margin = 1.96 * (0.3 * 0.7 / 10_000) ** 0.5
    assert interval([1] * 3000 + [0] * 7000) == pytest.approx((0.3 - margin, 0.3 + margin), abs=0.001)


def test_rows_that_fail_together_count_as_one():
    values = [1, 0] * 25
    repeated = [value for value in values for _ in range(20)]
    lemmas = [lemma for lemma in range(50) for _ in range(20)]
    assert interval(repeated, lemmas) == interval(values) == pytest.approx((0.36, 0.64), abs=0.021)


def test_large_groups_weigh_more_than_small_ones():
    low, high = interval(([1] * 9 + [0]) * 500, [(i // 10, i % 10 == 9) for i in range(5000)])
    assert 0.88 < low < 0.9 < high < 0.92


@given(st.lists(st.integers(-5, 5), min_size=1, max_size=20))
def test_an_interval_lies_within_the_values_and_ignores_their_order(values):
    low, high = interval(values)
    assert min(values) <= low <= high <= max(values)
    assert interval(values[::-1]) == (low, high)
