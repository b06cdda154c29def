import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from morphlab.runs.report.mistakes import find_mistakes, mark_differences
from morphlab.runs.report.reporting import build_report


def test_errors_are_grouped_by_lemma_and_by_tag(train, runs):
    train("analysis", dev=6)
    found = find_mistakes(build_report([runs]).results[0])
    assert [group[:3] for group in found.by_lemma] == [("verb0", 4, 4), ("verb1", 2, 4)]
    assert found.by_tag[0][:3] == ("PST", 4, 20)
    lemma, tags = found.by_lemma[0].examples[0].predicted
    assert (lemma, tags) == ([("xx", True), ("verb0", False)], [("PST;NOM(1,SG)", False)])


def test_a_hebrew_letter_is_marked_with_its_points():
    gold, answer = mark_differences("כָּתַב", "כָּתֵב")
    assert [piece.text for piece in gold + answer if piece.differs] == ["תַ", "תֵ"]


words = st.lists(st.sampled_from(["ב", "בָּ", "בְ", "e\u0301", "e", " "]), max_size=8).map("".join)


@given(words, words)
def test_marking_keeps_both_texts_and_never_parts_a_letter_from_its_marks(gold, answer):
    ours, theirs = mark_differences(gold, answer)
    assert ["".join(piece.text for piece in side) for side in (ours, theirs)] == [gold, answer]
    assert [piece for piece in ours if not piece.differs] == [piece for piece in theirs if not piece.differs]
    assert not any(unicodedata.combining(piece.text[0]) for piece in ours + theirs)
