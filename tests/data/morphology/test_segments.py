from morphlab.data.morphology.segments import Segments


def test_each_spaced_sound_is_one_letter_and_comes_back():
    segments = Segments(["tʃ æ t", "k æ t s", "n j uː z"])
    assert len(segments.joined("tʃ uː z")) == 3
    assert segments.spaced(segments.joined("tʃ uː z") + "s") == "tʃ uː z s"


def test_clauses_are_left_alone():
    segments = Segments(["I will go", "he has gone", "we were going"])
    assert segments.joined("I will go") == segments.spaced("I will go") == "I will go"
