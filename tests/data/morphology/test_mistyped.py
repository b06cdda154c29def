from morphlab.data.morphology.mistyped import mistyped


def test_a_rare_tag_one_slip_from_a_common_one_is_mistyped():
    assert mistyped([["V;PST"]] * 20 + [["V;PTS", "V;IMP"]]) == {"V;PTS": "V;PST"}


def test_a_rare_bundle_of_common_tags_is_not():
    assert mistyped([["V;PST;1", "V;PRS;2"]] * 20 + [["V;PST;2"]]) == {}


def test_nothing_is_mistyped_in_a_table_too_small_to_tell():
    assert mistyped([["V;PST"]] * 3 + [["V;PTS"]]) == {}
