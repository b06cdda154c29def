import pytest

from morphlab import UserError
from morphlab.api.project.grid import GAP, GLOSS, HEADER, LEMMA, NONE, Entry
from morphlab.api.project.live_table import LiveTable, Outdated
from morphlab.api.project.project import Project, safe_name

LONG = """lemma,tags,form,gloss
go,V;PST,went,move
go,V;PRS,goes,move
dive,V;PST,dived,
dive,V;PST,dove,
cat,N;PL,cats,
"""


def test_a_file_becomes_a_grid_with_glosses_conflicts_and_word_classes(opened):
    grid = opened(LONG).state.grid
    assert grid.lemmas == {1: "go", 2: "dive", 3: "cat"}
    assert grid.tags == {2: "V;PST", 3: "V;PRS", 4: "N;PL"}
    assert grid.gloss(1) == "move"
    assert [grid.at(2, column) for column in grid.tags] == [Entry(("dived", "dove"), "conflict"), GAP, None]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        (" dives\u200b ", Entry(("dives",))),
        ("dives/diveth", Entry(("dives", "diveth"))),
        ("-", NONE),
        ("?", GAP),
        ("≈dives", GAP),
    ],
)
def test_typed_text_is_read_as_a_file_would_be(opened, edit, text, entry):
    table = opened(LONG)
    edit(table, (1, 3, text))
    assert LiveTable(table.folder).state.grid.at(1, 3) == entry


@pytest.mark.parametrize(
    ("refused", "message"),
    [
        ((1, 2, "a\tb"), "control character"),
        ((1, 2, "a" * 501), "limit of 500"),
        ((1, LEMMA, ""), "needs a lemma"),
        ((HEADER, 5, "V;PST"), "already"),
        ((HEADER, 5, "NOM(1"), "bracket"),
        ((HEADER, GLOSS, "V"), "outside"),
        ((9, 2, "went"), "outside"),
        ((1, 2, "", "removed"), "only a lemma or a column"),
    ],
)
def test_a_step_with_one_bad_edit_changes_nothing(opened, edit, refused, message):
    table = opened(LONG)
    with pytest.raises(UserError, match=message):
        edit(table, (2, 3, "dives"), refused)
    assert table.state.grid.at(2, 3) == LiveTable(table.folder).state.grid.at(2, 3) == GAP


def test_a_new_column_goes_to_its_own_word_class(opened, edit):
    table = opened(LONG)
    edit(table, (HEADER, 5, "V;FUT"), (4, LEMMA, "run"))
    assert [table.state.grid.at(row, 5) for row in (1, 2, 3, 4)] == [GAP, GAP, None, GAP]


def test_undo_and_redo_outlast_the_process(opened, edit):
    table = opened(LONG)
    first = list(table.state.grid.cells())
    edit(table, (4, LEMMA, "run"), (4, 2, "ran"))
    second = list(table.state.grid.cells())
    edit(table, (1, LEMMA, "", "removed"))
    assert "go" not in table.state.grid.lemmas.values()
    for back, cells in [(True, second), (True, first), (True, first), (False, second)]:
        table = LiveTable(table.folder)
        assert list(table.travel(table.state.history.revision, back)[0].grid.cells()) == cells
    edit(table, (2, 3, "dives"))
    assert table.travel(table.state.history.revision, back=False)[1] == {}


def test_an_edit_to_an_earlier_revision_is_refused(opened, edit):
    table = opened(LONG)
    edit(table, (2, 3, "dives"))
    with pytest.raises(Outdated):
        table.travel(0, back=True)


def test_a_folder_is_refused_if_it_is_open_foreign_or_newer(project, tmp_path):
    with pytest.raises(UserError, match="open in another workbench"):
        Project(project.folder)
    with pytest.raises(UserError, match="is not a project"):
        Project(tmp_path)
    (project.folder / "project.json").write_text('{"format": 2}')
    with pytest.raises(UserError, match="newer morphlab"):
        Project(project.folder)


def test_a_draft_is_no_table_and_a_removed_table_is_kept(project, opened):
    project.draft("unwanted.csv", LONG.encode(), {})
    assert project.tables() == []
    table = opened(LONG)
    project.set_aside(table.folder)
    assert project.tables() == []
    assert next(project.folder.glob("removed/tables/*/source/verbs.csv")).read_text() == LONG


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../a.csv", "_.._a.csv"),
        ("..", "_"),
        ("C:\\a", "C__a"),
        ("nul.txt", "_nul.txt"),
        ("فعل ɛ̃.tsv", "فعل ɛ̃.tsv"),
    ],
)
def test_an_uploaded_name_stays_in_its_folder(name, safe):
    assert safe_name(name) == safe


def test_a_gloss_may_name_its_language(opened):
    assert opened("lemma,Spanish gloss,PST,PRS\ngo,ir,went,goes\n").state.grid.gloss(1) == "ir"
