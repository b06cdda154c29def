from morphlab.data.morphology.inventory import Paradigms, TagNames
from morphlab.data.morphology.rows import Row


def test_cells_follow_the_fullest_paradigm_and_keep_to_the_word_class():
    rows = [Row("run", "V;3", "runs"), Row("cat", "N;PL", "cats")]
    rows += [Row("be", f"V;{person}", form) for person, form in enumerate(["am", "are", "is"], 1)]
    assert Paradigms.of(rows).cells("run", "") == ["V;1", "V;2", "V;3"]


def test_the_nearest_tag_may_have_two_letters_swapped():
    assert TagNames(frozenset({"PRS", "PST", "FUT"})).complaint("PTS").endswith("PST.")


def test_no_tag_is_suggested_when_none_is_like_it():
    assert TagNames(frozenset({"1", "FUT"})).complaint("DAT") == "The model has never seen the tag DAT."
