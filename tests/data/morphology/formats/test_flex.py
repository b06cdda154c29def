import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.rewriting import rewrite


def items(**texts):
    return "".join(f'<item type="{kind}">{text}</item>' for kind, text in texts.items() if text)


def word(text, stem, gloss, number=""):
    root = f'<morph type="stem">{items(txt=stem, cf=stem, hn=number)}</morph>'
    suffix = f'<morph type="suffix">{items(txt="-x", gls=gloss)}</morph>'
    return f"<word>{items(txt=text, pos='n')}<morphemes>{root}{suffix}</morphemes></word>"


def export(*words):
    return f"<document><interlinear-text><words>{''.join(words)}</words></interlinear-text></document>"


def test_stems_are_lemmas_and_their_homonym_numbers_survive_writing(cells, save, opened, tmp_path):
    unglossed = word("yüzde", "yüz", "", "1")
    path = save(export(word("Yüzler", "yüz", "PL", "2"), word("yüze", "yüz", "DAT", "1"), unglossed), "a.xml")
    expected = {"yüz1": {"n;DAT": "yüze", "n;PL": ""}, "yüz2": {"n;PL": "yüzler", "n;DAT": ""}}
    rewrite(opened(path), {}, tmp_path / "out.csv")
    assert cells(path) == cells(tmp_path / "out.csv") == expected


@pytest.mark.parametrize(
    ("text", "message"), [(export(), "no analysed word"), (export(word("a", "a", "PL"))[:-9], "damaged")]
)
def test_an_export_without_forms_is_refused(cells, text, message):
    with pytest.raises(UserError, match=message):
        cells(text, "a.flextext")
