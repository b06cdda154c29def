import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from morphlab.data.morphology.generated_clauses import sample
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.paper import PaperHallucination
from morphlab.learners.hallucination.redrawing import Hallucination
from morphlab.learners.hallucination.stems import align, vowels
from morphlab.learners.lexemes import function_words

STEMS = ["kalib", "morun", "tesak", "pilot", "sunem", "rabik", "lomes", "nidur"]
TOY = [Example("inflection", f"ge{stem}en", f"wir ge{stem}ten", wanted="PST") for stem in STEMS]
words = st.text("abcde ", max_size=12)


@given(words, words)
def test_an_alignment_is_a_longest_common_subsequence_in_order(source, target):
    pieces = align(source, target)
    assert sum(piece.length for piece in pieces) == LCSseq.similarity(source, target)
    assert all(source[p.source :][: p.length] == target[p.target :][: p.length] for p in pieces)
    assert [p.source for p in pieces] == sorted(p.source for p in pieces)
    assert [p.target for p in pieces] == sorted(p.target for p in pieces)


def test_vowels_are_found_without_knowing_the_language():
    assert vowels(STEMS) == set("aeiou")


@pytest.mark.parametrize("task", ["inflection", "reinflection", "analysis"])
def test_function_words_are_found_with_or_without_lemmas(task):
    found = function_words(tuple(Example.of(row, task) for row in sample(task, "tur", 600).train))
    assert {"onu", "beni"} <= found
    assert not any(word.endswith(("mek", "mak")) for word in found)


def test_ours_changes_the_stem_on_both_sides_and_keeps_the_affixes():
    rows = Hallucination(TOY, seed=0, n=50).rows(0)
    assert len(rows) == 50 and len({row.source for row in rows}) > 30
    for row in rows:
        assert row.source.startswith("ge") and row.source.endswith("en")
        assert row == Example("inflection", row.source, f"wir {row.source[:-2]}ten", wanted="PST")


def test_ours_is_fresh_each_epoch_and_the_papers_is_fixed():
    ours, paper = Hallucination(TOY, 0, 20), PaperHallucination(TOY, 0, 20)
    assert (
        ours.rows(1) == Hallucination(TOY, 0, 20).rows(1) != ours.rows(0) != Hallucination(TOY, 1, 20).rows(0)
    )
    assert paper.rows(0) == paper.rows(1) and len(paper.rows(0)) == 20


def test_the_papers_replaces_half_of_each_run_but_for_the_edges_of_a_long_one():
    example = Example("inflection", "ABCDEFG HI JKLMEK", "ABCDEFG HI JKLdi", wanted="PST")
    rows = PaperHallucination([example], 0, 2000).rows(0)
    assert all(row.source[:14] == row.target[:14] for row in rows)
    changed = [sum(row.source[i] != letter for row in rows) / 2000 for i, letter in enumerate(example.source)]
    assert (
        "".join("x" if 0.42 < share < 0.52 else "." if not share else "?" for share in changed)
        == ".xxxxx.....xxx..."
    )


@given(
    st.lists(
        st.tuples(st.text(min_size=1, max_size=8), st.text(min_size=1, max_size=8)), min_size=1, max_size=6
    )
)
def test_any_rows_can_be_hallucinated_from(pairs):
    examples = [Example("inflection", source, target, wanted="X") for source, target in pairs]
    differences = {len(e.target) - len(e.source) for e in examples}
    for kind in (Hallucination, PaperHallucination):
        augmentation = kind(examples, 0, 5)
        assert len(rows := augmentation.rows(0)) == augmentation.n
        assert {len(row.target) - len(row.source) for row in rows} <= differences
