from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.data.morphology.accents import Accents, compose

DAGESH_FIRST, VOWEL_FIRST = "\u05ea\u05bc\u05b6", "\u05ea\u05b6\u05bc"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@given(text=st.text("aeçéüẹ̀ñ ", max_size=10))
def test_output_is_spelled_as_the_training_data_even_in_new_letters(form, text):
    spelling = Accents.of([normalize(form, "çé")])
    assert spelling.restore(normalize("NFC", text)) == normalize(form, text)


def test_both_orders_of_hebrew_marks_are_left_for_the_model_to_learn():
    spelling = Accents.of([DAGESH_FIRST, VOWEL_FIRST, VOWEL_FIRST])
    for typed in (DAGESH_FIRST, VOWEL_FIRST):
        assert spelling.restore(compose(typed)) == typed


def test_a_half_composed_letter_keeps_its_spelling():
    typed = "\u00e9\u0323"  # é with a dot below, which NFC would write as ẹ with an acute
    assert Accents.of([typed]).restore(compose(typed)) == typed
