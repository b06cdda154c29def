import pytest

from morphlab.core.errors import UserError


def words(*rows):
    return "# sent_id = 1\n" + "".join("\t".join(row.split()) + "\t0\troot\t_\t_\n" for row in rows)


def test_each_distinct_standard_word_is_a_form(cells):
    text = words(
        "1-2 Evde _ _ _ _",
        "1 Işıklar ışık NOUN _ Number=Plur",
        "2 ışıklar ışık NOUN _ Number=Plur",
        "3 evlr ev NOUN _ Number=Plur|Typo=Yes",
        "4 ev ev NOUN _ Number=Sing",
        "5 ve/veya ve/veya CCONJ _ _",
        "6 . . PUNCT _ _",
    )
    assert cells(text, "a.conllu") == {
        "ışık": {"NOUN|Number=Plur": "ışıklar", "NOUN|Number=Sing": ""},
        "ev": {"NOUN|Number=Sing": "ev", "NOUN|Number=Plur": ""},
        "ve/veya": {"CCONJ": "ve/veya"},
    }


def test_a_word_with_too_few_columns_is_named(cells):
    with pytest.raises(UserError, match=r"line 3: .* ten columns"):
        cells(words("1 ev ev NOUN _ _") + "2\tev\tev\n", "a.conllu")
