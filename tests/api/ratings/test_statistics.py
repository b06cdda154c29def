from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.api.ratings import ordinal_alpha
from morphlab.api.ratings.key import Keyed
from morphlab.api.ratings.prediction import prediction


@given(st.lists(st.lists(st.integers(1, 7), max_size=5), max_size=8))
def test_alpha_equals_its_definition_by_pairs_of_ratings(items):
    paired = [ratings for ratings in items if len(ratings) > 1]
    values = [rating for ratings in paired for rating in ratings]
    counts = Counter(values)

    def disagreement(ratings):
        pairs = map(sorted, permutations(ratings, 2))
        between = (sum(counts[g] for g in range(c, k + 1)) - (counts[c] + counts[k]) / 2 for c, k in pairs)
        return sum(distance**2 for distance in between) / (len(ratings) - 1)

    expected = 1 - sum(map(disagreement, paired)) / disagreement(values) if len(counts) > 1 else None
    assert ordinal_alpha(items) == pytest.approx(expected)


def test_the_model_is_judged_within_frames_whose_scores_do_not_compare():
    rated = [
        (Keyed(0, "", str(frame), "", band, rank, -10.0 * frame - rank), mean + frame)
        for frame in range(10)
        for band, rank, mean in [("unlikely", 2, 1.0 if frame < 8 else 2.0), ("likely", 1, 1.5)]
    ]
    found = prediction(rated)
    assert (found.pairs, found.ordered) == (10, 0.8)
    assert 0.4 < found.interval[0] < 0.8 < found.interval[1] <= 1
    assert found.correlation < -0.9
