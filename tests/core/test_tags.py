import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.core.tags import MAX_NESTING, MAX_TAGS, split_tags, tag_paths, tidy_tags

names = st.sampled_from(["V", "PST", "1", "SG", "V.PTCP", "IN+ESS", "DU/PL", "LGSPEC1"])
tags = st.recursive(
    names,
    lambda inner: st.builds(
        lambda name, mark, parts: f"{name}({mark.join(parts)})",
        names,
        st.sampled_from(",;"),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=6,
)
bundles = st.lists(tags, min_size=1, max_size=5)


@given(bundles)
def test_splitting_undoes_joining(bundle):
    assert split_tags(";".join(bundle)) == tuple(bundle)


@given(bundles, st.sampled_from([";", " ; ", " "]), st.sampled_from([r"\1 ", r" \1 "]))
def test_case_and_spaces_make_no_difference(bundle, joint, spaced):
    typed = joint.join(re.sub("([(),;])", spaced, tag) for tag in bundle).lower()
    assert tidy_tags(typed) == ";".join(bundle)


@given(tags)
def test_every_name_has_one_path_under_its_parent(tag):
    paths = tag_paths(tag)
    assert [path[-1] for path in paths] == re.findall("[^(),;]+", tag)
    assert all(path[:-1] in paths for path in paths if len(path) > 1)


@given(st.text("aB1 ;,()+", max_size=15))
def test_any_text_is_refused_or_tidied_for_good(text):
    try:
        tidy = tidy_tags(text)
    except UserError as error:
        assert "bracket" in str(error)
    else:
        assert tidy_tags(tidy) == tidy


def test_a_final_semicolon_is_kept():
    assert tidy_tags("ind; prs; ") == "IND;PRS;"


@pytest.mark.parametrize(
    ("bundle", "cause"),
    [
        ("V;NOM(1,SG", "unclosed"),
        ("V;NOM1)", "never opened"),
        ("A(" * (MAX_NESTING + 1) + ")" * (MAX_NESTING + 1), "nest deeper"),
        ("V;" * (MAX_TAGS + 1), "65 tags"),
        ("V" + " " * 10**6 + "PST", "longer than the limit"),
    ],
    ids=range(5),
)
def test_broken_and_oversized_bundles_are_refused(bundle, cause):
    with pytest.raises(UserError, match=cause):
        tidy_tags(bundle)
