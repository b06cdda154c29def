import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.data.morphology.markers import Markers
from morphlab.data.morphology.reader import check_row, read_rows
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.data.tables import write_sheet

ROWS = [
    Row("görmek", "V;PST;NOM(1,SG)", "gördüm"),
    Row("aşık olmak", "V;PRS;", "aşık olur, evet"),
    Row("nan", "N;SG", "nan"),
    Row("null", "N;PL", "NA"),
    Row("1", "NUM;ORD", "1"),
    Row("'ama", "N;ABL(PL;PSS(2,PL))", "a\"ma'"),
    Row("-ler", "N;PL", "=ler"),
]
CLEAN = [list(row[:3]) for row in ROWS]
HEADER = ["lemma", "tags", "form"]


def saved(rows, delimiter="\t", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(content, task="inflection", answers=True, **options):
        (tmp_path / "forms").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(tmp_path / "forms", TASKS[task], answers=answers, **options))

    return run


SAVED = {
    "raw TSV": "\n".join(map("\t".join, CLEAN)),
    "spreadsheet TSV": saved(CLEAN),
    "all quoted": saved([HEADER, *CLEAN], quoting=csv.QUOTE_ALL),
    "commas": saved(CLEAN, ","),
    "semicolons": saved(CLEAN, ";"),
    "separator line": "sep=;\n" + saved([HEADER, *CLEAN], ";"),
    "BOM and CRLF": saved([HEADER, *CLEAN], ",", lineterminator="\r\n").encode("utf-8-sig"),
    "UTF-16": saved([HEADER, *CLEAN], lineterminator="\r\n").encode("utf-16"),
    "synonyms": saved([["Lexeme", "FEATURES", "Inflected form"], *CLEAN]),
    "title": "Verbs, nouns; 2024\n\n" + saved([HEADER, *CLEAN], ";"),
    "blank rows": saved([[], *CLEAN[:2], ["", "", ""], *CLEAN[2:], []], ","),
    "stray spaces": "\n".join(" \t ".join(cell.replace(" ", "  ") for cell in row) for row in CLEAN),
    "extra columns": saved([["Gloss", *HEADER, "root"], *(["see;PST", *row, "x"] for row in CLEAN)], ","),
    "empty columns": saved(["", lemma, "", tags, form, ""] for lemma, tags, form in CLEAN),
    "tags last": saved([lemma, form, tags] for lemma, tags, form in CLEAN),
    "any named order": saved(row[::-1] for row in [HEADER, *CLEAN]),
    "joined files": saved([HEADER, *CLEAN[:2], HEADER, *CLEAN[2:]]),
    "header sorted down": saved([*CLEAN[:2], HEADER, *CLEAN[2:]]),
}


@pytest.mark.parametrize("task", ["inflection", "analysis"])
@pytest.mark.parametrize("way", SAVED)
def test_a_table_gives_the_same_rows_however_it_was_saved(read, way, task):
    assert read(SAVED[way], task) == ROWS


def test_a_workbook_gives_the_same_rows(tmp_path):
    write_sheet(tmp_path / "forms.xlsx", ["My verbs"], [[], HEADER, *CLEAN])
    assert list(read_rows(tmp_path / "forms.xlsx", TASKS["inflection"], answers=True)) == ROWS


PAIR = Row(tags="V;PRS", form="goes", source_tags="V;PST", source_form="went")


@pytest.mark.parametrize(
    ("task", "content", "rows"),
    [
        ("inflection", "act\tV;PST\n", [Row("act", "V;PST")]),
        ("inflection", "act,V;PST\n", [Row("act", "V;PST")]),
        ("inflection", "go\tv pst\twent\n", [Row("go", "v pst", "went")]),
        ("inflection", "tag\tV;NFIN\tform\n", [Row("tag", "V;NFIN", "form")]),
        ("inflection", "root\tN\tword\n", [Row("root", "N", "word")]),
        ("inflection", 'go\tV;PST\t"went"\n', [Row("go", "V;PST", '"went"')]),
        ("inflection", "go\t\tV;PST\n", [Row("go", "V;PST")]),
        ("inflection", "go\tV;PST\ngo\tV;PRS\tgoes\n", [Row("go", "V;PST"), Row("go", "V;PRS", "goes")]),
        ("inflection", "e\u0301\tN;SG\n", [Row("e\u0301", "N;SG")]),
        ("reinflection", "V;PST\twent\tV;PRS\tgoes\n", [PAIR]),
        ("reinflection", "V;PST,went,V;PRS\n", [PAIR._replace(form="")]),
        ("reinflection", "clause,tags,new tags,new clause\nwent,V;PST,V;PRS,goes\n", [PAIR]),
        ("reinflection", "source_form,source_tags,tags,form\nwent,V;PST,V;PRS,goes\n", [PAIR]),
        ("analysis", "yes, I did\nno, go; now\n", [Row(form="yes, I did"), Row(form="no, go; now")]),
        ("analysis", "Clause\nwent\nword\n", [Row(form="went"), Row(form="word")]),
        ("analysis", "cat\nword\n", [Row(form="cat"), Row(form="word")]),
        ("analysis", "form,gloss\nwent,go\n", [Row(form="went")]),
        ("analysis", "gave in\tgive in V;PST\n", [Row("give in", "V;PST", "gave in")]),
        ("analysis", "gave in\tgive in v; nom(1, sg)\n", [Row("give in", "v; nom(1, sg)", "gave in")]),
        ("analysis", "gave in\tgive in v pst\n", [Row("give in", "v pst", "gave in")]),
    ],
)
def test_each_tasks_layouts_are_recognised(read, task, content, rows):
    assert read(content, task, answers=False) == rows


GOOD = "go\tV;PST\twent\nbe\tV;PST\twas\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD + "do\t\tdid\n", "line 3: The row has no tags"),
        (GOOD + "do\tV;PST\tdid\textra\n", "line 3: The row has more cells"),
        (GOOD * 400 + "do\tNOM(1\tdid\n", "line 801: .* unclosed bracket"),
        (GOOD + f"do\tV;PST\t{'d' * 501}\n", "line 3: .* limit of 500"),
        (GOOD + "do\tV;PST\t#NAME?\n", "line 3: .* formula"),
        ("go\tlong ago\twent\n", r"line 1: Cannot tell .*data.columns=.*--columns"),
        ("went\tgo V;PST\n", "line 1: Cannot tell"),
        ("kök\tetiket\tbiçim\n" + GOOD, "line 1: 'etiket' looks like a heading"),
        ("lemma\tgloss\tform\ngo\tmove\twent\n", "needs a column for the tags"),
        ("stem\troot\ttags\tform\na\tb\tN;SG\tc\n", "line 1: More than one column could be the lemma"),
        ("".join(f"go{n}\tgo\tV;{n}\n" for n in range(5)), "line 1: The first column should be the lemma"),
        ("lemma;tags;form;gloss\nsee;V;PST;saw\ndo;V;PST;did\n", "line 2: .*separator ';'"),
        ("comer\tdine\tV;PST\nvivir\tstay\tV;PST\n", "line 1: 'dine' may be a gloss"),
        ("canto\tV;1\tcantar\nmira\tV;3\tmirar\nmiran\tV;6\tmirar\nse\tV;2\tsellar\n", "line 1: The first"),
        (GOOD + "#REF!\tV;PST\tdid\n", "line 3: The spreadsheet has an error"),
        (GOOD + "a\tX(\tb\n" + GOOD + "c\t\td\n", "line 3: .*\n.*line 6: The row has no tags"),
    ],
    ids=range(16),
)
def test_broken_and_ambiguous_files_are_refused_with_the_line(read, content, message):
    with pytest.raises(UserError, match=f"forms, .*{message}"):
        read(content)


def test_the_columns_setting_settles_a_file_and_its_unanswered_twin(read):
    assert read("went,go,x,ago\n", columns="form,lemma,gloss,tags") == [Row("go", "ago", "went")]
    assert read("go\tago\n", answers=False, columns=["lemma", "form", "tags"]) == [Row("go", "ago")]
    assert read("kök\tetiket\tbiçim\n" + GOOD, columns=HEADER) == read(GOOD)


def test_rows_come_before_the_file_has_been_read_to_its_end(tmp_path):
    (tmp_path / "forms").write_bytes(GOOD.encode() * 5000 + b"\xff")
    assert next(read_rows(tmp_path / "forms", TASKS["inflection"], answers=True)) == Row(
        "go", "V;PST", "went"
    )


def test_rows_from_python_are_tidied_and_checked():
    assert check_row(Row(" give  in ", "v pst")) == Row("give in", "v pst")
    with pytest.raises(UserError, match="line break"):
        check_row(Row(form="a\nb"))


words = st.text("abşя'\",-=1 ", min_size=1, max_size=8).map(lambda text: "x" + " ".join(text.split()))
rows = st.tuples(words, st.sampled_from([row.tags for row in ROWS]), words).map(lambda cells: Row(*cells))


@given(st.lists(rows, min_size=1, max_size=6), st.sampled_from("\t,;"), st.sampled_from(["utf-8", "utf-16"]))
def test_any_rows_survive_saving(tmp_path_factory, rows, delimiter, encoding):
    path = tmp_path_factory.getbasetemp() / "survive.txt"
    path.write_text(saved([HEADER, *(row[:3] for row in rows)], delimiter), encoding)
    assert list(read_rows(path, TASKS["inflection"], answers=True)) == rows


pieces = st.sampled_from([*'\t\t\n\n,;" ()\r\0', "go", "V;PST", "form", "tags", "lemma", "N"])


@given(st.lists(pieces, max_size=25).map("".join), st.sampled_from(list(TASKS.values())))
def test_any_text_gives_complete_rows_or_a_message_with_the_line(tmp_path_factory, text, task):
    path = tmp_path_factory.getbasetemp() / "anything.csv"
    path.write_text(text)
    try:
        rows = read_rows(path, task, answers=False)
        assert all(row.form if task.name == "analysis" else row.tags for row in rows)
    except UserError as error:
        assert "anything.csv, line " in str(error)


def test_markers_are_gaps_cells_that_do_not_exist_and_variants(read, caplog):
    caplog.set_level("INFO")
    forms = ["dreamt/dreamed", "?", "", "-", "#DEF#", "#N/A", "≈dreamed", "he/she dreams"]
    text = saved([HEADER, *(["dream", f"V;{number}", form] for number, form in enumerate(forms))])
    assert [row.form for row in read(text)] == ["dreamt", "dreamed", "he/she dreams"]
    assert [row.tags[2] for row in read(text, answers=False) if not row.form] == list("1256")
    assert "line 7: #N/A" in caplog.text and "'?' as a gap (1)" in caplog.text
    changed = read(text, markers=Markers.of(none=[], variants=[]))
    assert [row.form for row in changed] == ["dreamt/dreamed", "-", "#DEF#", "he/she dreams"]


def test_feature_columns_join_the_tags_and_other_columns_are_named(read, caplog):
    caplog.set_level("INFO")
    rows = read("lemma,tense,Person,Number,form,speaker\nbe,PRS,1,SG,am,A\nbe,PST,,PL,were,B\n")
    assert rows == [Row("be", "PRS;1;SG", "am"), Row("be", "PST;PL", "were")]
    assert "ignoring the columns 'speaker'" in caplog.text


def test_guesses_that_are_pasted_back_are_gaps(read):
    notes = [["1.00", "attested"], ["0.99", ""], ["0.4", "doubtful"], ["", ""]]
    rows = [["be", f"V;{n}", f"be{n}", *note] for n, note in enumerate(notes)]
    assert [row.form for row in read(saved([[*HEADER, "confidence", "note"], *rows]))] == ["be0", "be3"]


def test_a_header_is_no_row_when_the_columns_are_given_too(read):
    assert read(saved([HEADER, *CLEAN]), columns=HEADER) == ROWS


def test_utf_8_is_never_read_as_a_code_page(read):
    text = "göz\tN;PL\tgözler\n"
    assert read(text.encode("cp1254"), encoding="cp1254") == [Row("göz", "N;PL", "gözler")]
    with pytest.raises(UserError, match="is UTF-8"):
        read(text, encoding="cp1254")


def test_invisible_characters_change_nothing(read):
    assert read("\u200bgo\u200b\tV;\u200ePST\twe\xadnt\n") == [Row("go", "V;PST", "went")]


def test_a_merged_lemma_covers_its_rows_and_retyped_cells_are_each_named(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER, ["be", "V;1", "am"], [None, "V;3", "is"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(path := tmp_path / "forms.xlsx")
    rows = list(read_rows(path, TASKS["inflection"], answers=True))
    assert rows == [Row("be", "V;1", "am"), Row("be", "V;3", "is")]
    for form in (date(2020, 3, 1), True, "#NAME?", 1.1):
        book.active.append(["be", "V;2", form])
    book.save(path)
    with pytest.raises(
        UserError, match=r"line 4: .*a date.*\n.*line 5: .*truth.*\n.*line 6: .*formula.*\n.*a number"
    ):
        list(read_rows(path, TASKS["inflection"], answers=True))


stems = st.sampled_from(["bak", "gül", "ev", "ye"])
bundles = st.sampled_from(["V;PST", "IND;FUT;NOM(3,SG)", "1SG.PFV", "PL", "Case=Nom|Number=Plur"])


@given(st.lists(st.tuples(stems, bundles, st.sampled_from(["di", "ler"])), min_size=1, max_size=5), st.data())
def test_a_short_table_without_a_header_is_never_taken_for_a_grid(tmp_path_factory, cells, data):
    width, path = data.draw(st.sampled_from([2, 3])), tmp_path_factory.getbasetemp() / "short.tsv"
    rows = [Row(*(stem, tags, stem + ending)[:width]) for stem, tags, ending in cells]
    path.write_text(saved(row[:width] for row in rows), "utf-8")
    assert list(read_rows(path, TASKS["inflection"], answers=False)) == rows
