import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

import morphlab
from morphlab import UserError, share
from morphlab.api.completion.completed import Filled
from morphlab.api.sharing import ConjugatorWording, Paradigm, paradigms, read_paradigms
from morphlab.api.sharing.headings import headings
from morphlab.data.tables import read_table

CELLS = [
    Filled("ev", "N;SG", "ev", "attested"),
    Filled("ev", "N;PL", "=ler", "attested"),
    Filled("ev", "N;DAT", "eve", "predicted", 0.95, ("rival",)),
    Filled("çam", "N;SG", "çam", "attested"),
    Filled("çam", "N;PL", "çamler", "doubtful", 0.4),
    Filled("çam", "N;DAT", "", "none"),
    Filled("unheard", "N;SG", "unheard", "predicted"),
]
GRID = """lemma,gloss,PRS.1SG,PRS.2SG,PST.1SG
cantar,sing,canto,cantas,canté
mirar,look,miro,,miré
llamar,call,llamo,llamas,
llamar,knock,llamo,llamas,llamé
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("grid.csv").write_text(GRID, "utf-8")


def rows(path):
    return [cells for _, cells in read_table(path)]


def guessed(found):
    return {cell.form: cell.status for one in found for cell in one.cells if cell.status != "attested"}


def test_only_attested_forms_are_shared_unless_asked():
    assert share(CELLS, "a.csv", glosses={"c\u0327am": "pine"}) == (2, 3, 0)
    assert rows("a.csv") == [
        ["form", "lemma", "tags", "gloss"],
        ["çam", "çam", "N;SG", "pine"],
        ["ev", "ev", "N;SG", ""],
        ["=ler", "ev", "N;PL", ""],
    ]
    assert "'=ler" in Path("a.csv").read_text("utf-8")
    share(CELLS, "a.html")
    assert not [word for word in ('"eve"', "çamler", "unheard") if word in Path("a.html").read_text("utf-8")]


def test_a_word_list_marks_its_guesses_and_they_are_never_read_back_as_forms():
    assert share(CELLS, "a.xlsx", guesses=True) == (3, 6, 3)
    assert [(row[0], row[-1]) for row in rows("a.xlsx")[1:5]] == [
        ("çam", "attested"),
        ("≈?çamler", "doubtful"),
        ("ev", "attested"),
        ("≈eve", "predicted"),
    ]
    assert {cell.data_type for cell in load_workbook("a.xlsx").active["A"]} == {"s"}
    assert [cell.form for one in read_paradigms("a.xlsx") for cell in one.cells] == ["çam", "ev", "=ler"]


def test_homonyms_stay_apart_and_variants_together():
    forms = [("PRS", "lie"), ("PST", "lay"), ("PRS", "lie"), ("PST", "lied"), ("PST", "lyed")]
    found = paradigms([Filled("lie", tags, form, "attested") for tags, form in forms])
    assert [[cell.form for cell in one.cells] for one in found] == [["lie", "lay"], ["lie", "lied", "lyed"]]


def test_glosses_come_from_grids_and_long_tables():
    expected = [("cantar", "sing"), ("llamar", "call"), ("llamar", "knock"), ("mirar", "look")]
    share(read_paradigms("grid.csv"), "long.csv")
    for table in ("grid.csv", "long.csv"):
        assert [(one.lemma, one.gloss) for one in read_paradigms(table)] == expected


def test_a_table_s_own_guesses_are_kept_and_a_table_without_any_gets_some():
    assert guessed(read_paradigms("grid.csv", guesses=True)).keys() == {"miras", "llamé"}
    Path("marked.csv").write_text(GRID.replace("miro,,", "miro,≈?mires,"), "utf-8")
    assert guessed(read_paradigms("marked.csv", guesses=True)) == {"mires": "doubtful"}
    assert guessed(read_paradigms("marked.csv")) == {}


def test_a_completion_is_shared_as_it_is():
    assert share(morphlab.complete("grid.csv", quick=True), "a.html", guesses=True) == (4, 12, 2)


def test_the_manual_s_example():
    manual, names = (Path(__file__).parents[3] / "docs" / "sharing.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["shared"] == (2, 3, 0)
    assert all(text in Path("verbs.html").read_text("utf-8") for text in ("yesterday", "move away"))


def paradigm(*bundles):
    return Paradigm("a", [Filled("a", bundle, "a", "attested") for bundle in bundles])


def test_cells_keep_the_table_s_order_though_no_lexeme_has_them_all():
    found = headings([paradigm("PRS.1SG", "PRS.3SG", "INF"), paradigm("PRS.1SG", "PRS.2SG", "PRS.3SG")])
    assert list(found.values()) == [("PRS", "1SG"), ("PRS", "2SG"), ("PRS", "3SG"), ("", "INF")]
    found = headings([paradigm("N;PL", "N;SG"), paradigm("N;SG", "N;PL", "N;DU")])
    assert list(found) == ["N;SG", "N;PL", "N;DU"]


def test_a_guess_keeps_its_place_unless_it_was_added_at_the_end():
    a, b, c = paradigm("A", "B", "C").cells
    guess = b._replace(status="predicted")
    assert list(headings([Paradigm("a", [a, guess, c])])) == ["A", "B", "C"]
    assert list(headings([Paradigm("a", [a, c, guess]), Paradigm("b", [a, b, c])])) == ["A", "B", "C"]


@pytest.mark.parametrize("bundles", [("I now", "you now"), ("1SG;PRS;2SG", "PRS;1SG;2SG", "PRS;3SG")])
def test_cells_that_sections_would_not_help_or_would_confuse_are_one_list(bundles):
    assert headings([paradigm(*bundles)]) == {bundle: ("", bundle) for bundle in bundles}


MISTAKES = {
    "no attested forms": lambda: share(CELLS[-2:], "a.html"),
    "as `morphlab.complete` returns": lambda: share([("ev", "N;SG", "ev")], "a.html"),
    "and not 'guessed'": lambda: share([CELLS[0]._replace(status="guessed")], "a.html"),
    "as a dict": lambda: share(CELLS, "a.html", glosses=["house"]),
    "as a ConjugatorWording": lambda: share(CELLS, "a.html", wording={"title": "Evler"}),
    "dict of texts": lambda: ConjugatorWording(label=["SG"]),
    r"End its name with \.html": lambda: share(CELLS, "a.pdf"),
    "may hold your work": lambda: share(CELLS, "grid.csv"),
}


@pytest.mark.parametrize("complaint", MISTAKES)
def test_a_mistake_is_named(complaint):
    with pytest.raises(UserError, match=complaint):
        MISTAKES[complaint]()


def test_the_command_offers_the_table_s_labels_and_takes_them_back(morphlab):
    morphlab("share", "grid.csv", "--write-wording", "words.csv")
    words = Path("words.csv")
    words.write_text(words.read_text("utf-8").replace("label: PST,PST", "label: PST,Pretérito"), "utf-8")
    done = morphlab("share", "grid.csv", "--out", "a.html", "--wording", words)
    assert "10 forms of 4 lemmas, all attested" in done.stdout
    assert '["Pretérito","1SG"]' in Path("a.html").read_text("utf-8")
