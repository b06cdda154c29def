import csv
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.data.tables import read_table, write_sheet

FORMULAS = ["=1+1", "-ler", "+ni", "@x", "'=a", " =2"]


def cells(path, **options):
    return [row for _, row in read_table(path, **options)]


@pytest.mark.parametrize("name", ["frames.txt", "frames.csv"])
def test_commas_semicolons_and_quotes_are_text_in_a_list_of_sentences(tmp_path, name):
    lines = ['"Come," she said; he ___.', "Well, well, ___", "it's ___"]
    (tmp_path / name).write_text("\n".join(lines))
    assert cells(tmp_path / name) == [[line] for line in lines]


def test_a_spreadsheets_quoting_of_one_column_is_undone(tmp_path):
    (tmp_path / "a.csv").write_text('"yes, ___"\nno ___\n"""hi"" ___"\n')
    assert cells(tmp_path / "a.csv") == [["yes, ___"], ["no ___"], ['"hi" ___']]


def test_line_numbers_count_blank_lines_and_breaks_inside_cells(tmp_path):
    (tmp_path / "a.csv").write_text('a,"b\nc"\n\nd,e\n')
    assert list(read_table(tmp_path / "a.csv")) == [(1, ["a", "b\nc"]), (4, ["d", "e"])]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\tb\n" * 5000 + b"\xe9\tb\n", "line 5001: This is not utf-8 .* --encoding"),
        ("a\tb\n".encode("utf-16-le"), "line 1: This is not utf-8"),
        (b"a\n" + b"x" * 200_000, "line 2: The line is longer"),
        (b"a,b\n" * 400 + b'a,"b\nc,d\n', "line 401: A cell opens"),
        (b"a," * 2000, "line 1: The line is over the limit of 1,000"),
        (b"PK\x03\x04cut short", "is damaged"),
        (b"\xd0\xcf\x11\xe0an old Excel file", "not in the xlsx format"),
    ],
    ids=range(7),
)
def test_unreadable_files_are_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        cells(tmp_path / "a.csv")


def test_a_named_code_page_is_read_and_an_unknown_one_refused(tmp_path):
    (tmp_path / "a.tsv").write_bytes("aşık\tN\n".encode("cp1254"))
    assert cells(tmp_path / "a.tsv", encoding="cp1254") == [["aşık", "N"]]
    with pytest.raises(UserError, match="'turkish' is not an encoding"):
        cells(tmp_path / "a.tsv", encoding="turkish")


def test_numbers_in_a_workbook_are_text_and_unread_sheets_are_named(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append([1, 2.0, None, "nan"])
    book.create_sheet("Nouns").append(["ev"])
    book.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == [["1", "2", "", "nan"]]
    assert "not 'Nouns'" in caplog.text


def test_no_cell_of_a_written_workbook_is_a_formula(tmp_path):
    write_sheet(tmp_path / "a.xlsx", ["form", "p"], [[form, -0.5] for form in FORMULAS])
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2))
    assert [(form.value, form.data_type, p.value) for form, p in rows] == [
        (form.strip(), "s", -0.5) for form in FORMULAS
    ]


def test_written_csv_has_a_byte_order_mark_and_no_formula(tmp_path):
    write_sheet(tmp_path / "a.csv", ["biçim", "p"], [[form, -0.5] for form in FORMULAS])
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert header == ["\ufeffbiçim", "p"]
    assert rows == [[f"'{form.strip()}", "-0.5"] for form in FORMULAS]


texts = st.text("aé\"',;=- ()", min_size=1, max_size=6).map(str.strip).filter(bool)


@given(st.lists(st.lists(texts, min_size=2, max_size=2), max_size=4), st.sampled_from(["csv", "tsv", "xlsx"]))
def test_what_is_written_is_read_back(tmp_path_factory, rows, extension):
    path = tmp_path_factory.getbasetemp() / f"round_trip.{extension}"
    write_sheet(path, ["a", "b"], rows, overwrite=True)
    assert cells(path) == [["a", "b"], *rows]


def test_a_sheet_is_replaced_only_on_request_and_only_when_complete(tmp_path):
    def failing():
        yield ["new"]
        raise OSError("disk full")

    write_sheet(tmp_path / "a.csv", ["old"], [])
    with pytest.raises(UserError, match="already exists"):
        write_sheet(tmp_path / "a.csv", ["new"], [])
    with pytest.raises(OSError, match="disk full"):
        write_sheet(tmp_path / "a.csv", ["new"], failing(), overwrite=True)
    assert [cells(path) for path in tmp_path.iterdir()] == [[["old"]]]


def test_a_formula_with_no_saved_result_is_no_blank(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ev", '=A1&"ler"'])
    book.save(tmp_path / "a.xlsx")
    ((_, formula),) = cells(tmp_path / "a.xlsx")
    assert (formula, formula.kind) == ('=A1&"ler"', "a formula with no saved result")


FULL_DISK = """
import resource, signal, sys
from morphlab.cli.console import handled
from morphlab.data.tables import write_sheet

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
with handled():
    write_sheet(sys.argv[1], ["form"], [[f"form {n}"] for n in range(int(sys.argv[2]))])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(("name", "rows"), [("a.xlsx", 1), ("a.xlsx", 2000), ("a.csv", 2000)])
def test_a_full_disk_gives_one_line_and_leaves_no_file(tmp_path, name, rows):
    command = [sys.executable, "-c", FULL_DISK, name, str(rows)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())
