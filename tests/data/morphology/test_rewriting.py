import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.data.morphology.markers import USUAL
from morphlab.data.morphology.rewriting import COLOURS, marked, rewrite
from morphlab.data.morphology.sheet import Sheet
from morphlab.data.tables import read_table, write_sheet


def filled(path, out, answers=None):
    """Write a table back with a guess in each gap, and return the rows that were written."""
    sheet = Sheet(path, None, None, USUAL)
    sheet.open_gaps()
    if answers:
        sheet.take_answers(answers, None)
    guesses = {(slot.lexeme, slot.cell): marked("x", False) for slot in sheet if slot.is_gap}
    rewrite(sheet, guesses, path.with_name(out))
    return " | ".join(",".join(cells).rstrip(",") for _, cells in read_table(path.with_name(out)))


def test_a_new_row_has_its_lexemes_gloss_and_no_speaker(save):
    header, known = "lemma,tense,person,form,gloss,speaker", "be,PRS,1,am,være,A | be,PST,1,was,være,A"
    table = f"{header} | go,PRS,1,go,gå,A | {known}"
    assert filled(save(table), "out.csv") == f"{header} | go,PRS,1,go,gå,A | go,PST,1,≈x,gå | {known}"


BLOCKS = "mirar,PRS,PST | 1SG,miro,miré{} | cantar,PRS,PST | 1SG,canto,canté | 2SG,cantas,cantaste"


def test_a_row_that_a_block_lacks_goes_into_it_or_below_a_workbooks_last(save):
    table = BLOCKS.format("")
    assert filled(save(table), "out.csv") == BLOCKS.format(" | 2SG,≈x,≈x")
    assert filled(save(table, "table.xlsx"), "out.xlsx") == f"{table} | mirar,PRS,PST | 2SG,≈x,≈x"


def test_a_guess_in_a_table_with_statuses_can_be_accepted_or_answered(save, cells):
    rows = "ev,SG,ev,attested,1.0 | ev,PL,evlar,doubtful,0.4 | ev,DAT,eva,predicted,0.95"
    path = save(f"lemma,tags,form,status,confidence | {rows}")
    written = filled(path, "out.csv", save("lemma,tags,form | ev,DAT,eve", "answers.csv"))
    assert cells(written)["ev"] == {"SG": "ev", "PL": "", "DAT": "eve"}
    assert cells(written.replace("≈x", "evler"))["ev"] == {"SG": "ev", "PL": "evler", "DAT": "eve"}


def test_a_workbook_keeps_its_other_sheets_and_styles_and_colours_its_guesses(save, tmp_path):
    book = openpyxl.load_workbook(path := save("lemma,SG,PL | ev,ev,evler | el,, | göz,göz,", "table.xlsx"))
    book.active["A2"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("Notes").append([3, "=A1+1"])
    book.save(path)
    filled(path, "out.xlsx")
    filled(tmp_path / "out.xlsx", "next.xlsx", save("lemma,tags,form | el,PL,=ler", "answers.csv"))
    book = openpyxl.load_workbook(tmp_path / "next.xlsx")
    guess, answer = book.active["C4"], book.active["C3"]
    assert book.active["A2"].font.bold and [*book["Notes"].values] == [(3, "=A1+1")]
    assert (guess.value, guess.fill.fgColor.rgb[2:]) == ("≈x", COLOURS["≈"])
    assert (answer.value, answer.data_type, answer.fill.fill_type) == ("=ler", "s", None)


def test_a_form_that_a_formula_gives_is_still_there(save, tmp_path):
    with (
        zipfile.ZipFile(save('lemma,SG,PL | ev,ev,=A2&"ler" | el,el,', "raw.xlsx")) as raw,
        zipfile.ZipFile(path := tmp_path / "table.xlsx", "w") as computed,
    ):
        for name in raw.namelist():
            text = raw.read(name).decode().replace('<c r="C2"', '<c r="C2" t="str"')
            computed.writestr(name, text.replace("<v></v>", "<v>evler</v>").replace("<v/>", "<v>evler</v>"))
    assert filled(path, "out.xlsx") == "lemma,SG,PL | ev,ev,evler | el,el,≈x"
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["C2"].value == '=A2&"ler"'


PERSONS, TENSES = ("1SG", "2SG", "3PL"), ("PRS", "PST")
ENDINGS = dict(
    zip([(p, t) for p in PERSONS for t in TENSES], ["o", "é", "as", "aste", "an", "aron"], strict=True)
)


def long(verbs):
    rows = [
        [lemma, ";".join(cell), text, f"sense {n}"]
        for n, (lemma, own) in enumerate(verbs)
        for cell, text in own.items()
    ]
    return [["lemma", "tags", "form", "gloss"], *(row for row in rows if row[2] or row[1] < "2")]


def grid(verbs):
    return [
        ["lemma", *map(";".join, ENDINGS), "note"],
        *([lemma, *own.values(), "=a, 'b"] for lemma, own in verbs),
    ]


def columns(verbs):
    return [
        ["", *(lemma for lemma, _ in verbs)],
        *([";".join(c), *(own[c] for _, own in verbs)] for c in ENDINGS),
    ]


def blocks(verbs):
    rows = []
    for lemma, own in verbs:
        rows += [[lemma, *TENSES], *([p, *(own[p, t] for t in TENSES)] for p in PERSONS), []]
    return rows


texts = st.sampled_from(["{}", "{}", "", "?", "-", "{0}/{0}h", "={}", "≈{}"])
stems = st.sampled_from(["mir", "soñ", "'ab", "-nad"])
verbs = st.lists(st.tuples(stems, st.lists(texts, min_size=6, max_size=6)), max_size=4)
formats = st.sampled_from(["csv", "tsv", "xlsx"])


@pytest.mark.parametrize("layout", [long, grid, columns, blocks])
@given(drawn=verbs, source=formats, target=formats)
def test_forms_variants_homonyms_and_gaps_survive_a_round_trip(
    tmp_path_factory, layout, drawn, source, target
):
    verbs = [
        (
            f"{stem}ar",
            {cell: text.format(stem + end) for (cell, end), text in zip(ENDINGS.items(), own, strict=True)},
        )
        for stem, own in [("cant", ["{}"] * 6), ("tom", ["{}"] * 6), *drawn]
    ]
    path = tmp_path_factory.mktemp("trip") / f"table.{source}"
    header, *rows = layout(verbs)
    write_sheet(path, header, rows)
    filled(path, f"out.{target}")
    expected = {}
    for n, (lemma, own) in enumerate(verbs):
        lexeme = lemma, sum(other == lemma for other, _ in verbs[:n])
        for cell, text in own.items():
            is_gap = text in ("", "?") or text.startswith("≈")
            expected[lexeme, ";".join(cell)] = (is_gap, [] if is_gap or text == "-" else text.split("/"))
    for file in path, path.with_name(f"out.{target}"):
        sheet = Sheet(file, None, None, USUAL)
        sheet.open_gaps()
        assert {(slot.lexeme, slot.tags): (slot.is_gap, slot.forms) for slot in sheet} == expected
    assert all(slot.listed[0].entry.row.form == "≈x" for slot in sheet if slot.is_gap)
