import sys

from rich.cells import cell_len

from morphlab.cli.printing import print_table


def test_columns_line_up_in_any_script_and_markup_stays_text(capsys):
    print_table(["form", "n"], [["食べる", 1], ["e\u0301te\u0301", 2], ["[red]a", 3]])
    _, heading, _, *rows, _ = capsys.readouterr().out.splitlines()
    assert rows == [" 食べる   1", " e\u0301te\u0301      2", " [red]a   3"] and heading == " form     n"


def test_a_narrow_terminal_folds_cells_and_loses_nothing(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    print_table(["tags", "form"], [["T;" * 30, "食べる " * 9]])
    shown = capsys.readouterr().out
    assert max(map(cell_len, shown.splitlines())) == 30
    assert (shown.count("T"), shown.count(";"), shown.count("る")) == (30, 30, 9)
