import openpyxl
import pytest

from morphlab import UserError
from morphlab.api.project.exporting import Export
from morphlab.api.project.grid import LEMMA
from morphlab.data.tables import read_table

LONG = """lemma,tags,form,speaker
walk,V;PST,walked,A
walk,V;PRS,walks,A
dive,V;PST,dived,B
dive,V;PST,dove,B
talk,V;PST,talked,A
talk,V;PRS,tallks,A
"""


def rows(path):
    return [cells for _, cells in read_table(path)]


def test_the_original_shape_keeps_other_columns_and_takes_every_edit(opened, edit, tmp_path):
    table = opened(LONG)
    edit(table, (2, 2, "dove"), (2, 3, "dives", "accepted"), (3, 3, ""))
    Export(table, guesses=False).write_original(tmp_path / "out.csv")
    assert rows(tmp_path / "out.csv")[3:] == [
        ["dive", "V;PST", "dove", "B"],
        ["dive", "V;PST", "", "B"],
        ["dive", "V;PRS", "dives", ""],
        ["talk", "V;PST", "talked", "A"],
        ["talk", "V;PRS", "", "A"],
    ]
    assert (table.folder / "source/verbs.csv").read_text() == LONG


def test_a_workbook_keeps_its_other_sheets(opened, edit, tmp_path):
    book = openpyxl.Workbook()
    for row in (["lemma", "PST", "PRS"], ["walk", "walked", "walks"], ["talk", "talked", None]):
        book.active.append(row)
    book.create_sheet("Notes").append(["kept"])
    book.save(tmp_path / "in.xlsx")
    table = opened((tmp_path / "in.xlsx").read_bytes(), "in.xlsx")
    edit(table, (1, 2, "=walk"))
    Export(table, guesses=True).write_original(tmp_path / "out.xlsx")
    written = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert written["Notes"]["A1"].value == "kept"
    assert (written.active["B2"].value, written.active["B2"].data_type) == ("=walk", "s")
    assert written.active["C3"].value in ("≈talks", "≈?talks")


@pytest.mark.parametrize("shape", ["grid", "list"])
def test_an_export_is_read_back_with_its_guesses_as_gaps(opened, edit, tmp_path, shape):
    table = opened(LONG)
    edit(table, (4, LEMMA, "walk"), (4, 2, "-"), (4, 3, "=wolks", "accepted"))
    export = Export(table, guesses=True)
    with pytest.raises(UserError, match="as a grid or a list"):
        export.write_original(tmp_path / "out.csv")
    getattr(export, f"write_{shape}")(tmp_path / "out.csv")
    assert "≈" in (tmp_path / "out.csv").read_text("utf-8")

    def content(grid):
        return {
            (grid.lemmas[row], grid.homonyms.get(row), column): one.forms
            for (row, column), one in grid.cells()
        }

    assert content(opened((tmp_path / "out.csv").read_bytes()).state.grid) == content(table.state.grid)
