from datetime import date

import openpyxl
import pytest

from morphlab.core.errors import UserError

BODY = " | cantar,canto,cantas,canté,cantaste | mirar,miro,,miré,- | tomar,tomo,tomas,,tomaste"
FORMS = {
    "cantar": ["canto", "cantas", "canté", "cantaste"],
    "mirar": ["miro", "", "miré", "-"],
    "tomar": ["tomo", "tomas", "", "tomaste"],
}
TAGS = "PRS;1SG,PRS;2SG,PST;1SG,PST;2SG"
HEADERS = {
    "lemma,prs.1sg,prs.2sg,pst.1sg,pst.2sg": "prs.1sg,prs.2sg,pst.1sg,pst.2sg",
    "verb,I now,you now,I then,you then": "I now,you now,I then,you then",
    "Infinitivo,yo,tú,yo ayer,tú ayer": "yo,tú,yo ayer,tú ayer",
    "lemma,PRS,,PST, | ,1SG,2SG,1SG,2SG": TAGS,
    ",PRS,,PST, | lemma,1SG,2SG,1SG,2SG": TAGS,
    ",PRS,,PST, | ,1SG,2SG,1SG,2SG": TAGS,
    "lemma,now,,then, | ,yo,tú,yo,tú": "now;yo,now;tú,then;yo,then;tú",
    ",now,,then, | lemma,yo,tú,yo,tú": "now;yo,now;tú,then;yo,then;tú",
    "lemma,V,,, | ,PRS,,PST, | ,1SG,2SG,1SG,2SG": "V;" + TAGS.replace(",", ",V;"),
    "Verbs,Speaker A,2024 |  | lemma,a,b,c,d": "a,b,c,d",
    'lemma,"PRS\n1",PRS 2,PST 1,PST 2': "PRS 1,PRS 2,PST 1,PST 2",
}


def paradigms(tags):
    return {lemma: dict(zip(tags.split(","), forms, strict=True)) for lemma, forms in FORMS.items()}


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_may_be_home_made_or_take_several_rows(cells, header):
    assert cells(header + BODY) == paradigms(HEADERS[header])


@pytest.mark.parametrize(
    ("header", "merged"),
    [("lemma,PRS,,PST, | ,1SG,2SG,1SG,2SG", ["A1:A2"]), (",PRS,,PST, | lemma,1SG,2SG,1SG,2SG", [])],
)
def test_merged_headings_cover_their_columns(cells, header, merged):
    assert cells(header + BODY, "table.xlsx", [*merged, "B1:C1", "D1:E1"]) == paradigms(TAGS)


NOUNS = {"gato": {"SG": "gato", "PL": "gatos"}, "mesa": {"SG": "mesa", "PL": ""}}


@pytest.mark.parametrize(
    "table",
    [
        ",lemma,SG,PL | ,gato,gato,gatos | ,mesa,mesa,",
        "id,gloss,word,SG,PL | 1,cat,gato,gato,gatos | 2,table,mesa,mesa,",
        "stem,lemma,SG,PL,IPA,Danish | gat-,gato,gato,gatos,ɡato,mis | mes-,mesa,mesa,,mesa,bord",
        "lemma,SG,PL | Class 1 | gato,gato,gatos |  | Feminine: | mesa,mesa,",
        "lemma,SG,PL | gato,gato,gatos | lemma,PL,SG | mesa,,mesa",
        "cell,gato,mesa | SG,gato,mesa | PL,gatos,",
        "Nouns | ,gato,mesa,notes | gloss,cat,table | SG,gato,mesa,heard twice | PL,gatos,",
    ],
)
def test_margins_remarks_and_captions_hold_no_forms(cells, table):
    assert cells(table) == NOUNS


def test_what_is_not_read_is_named(cells, caplog):
    caplog.set_level("INFO")
    cells("lemma,gloss,,SG,PL | Class 1 | gato,cat,xyz,gato,gatos | mesa,table,,mesa,")
    assert "'Class 1' is taken as a title" in caplog.text and "'gloss', 'column 3'" in caplog.text


def test_numbers_may_name_the_lexemes(cells):
    assert cells("id,SG,PL | 1,gato,gatos | 2,mesa,") == dict(zip("12", NOUNS.values(), strict=True))


def test_a_heading_that_could_be_a_feature_is_a_cell_if_it_heads_forms(cells):
    found = cells("lemma,past,negative | walk,walked,unwalk | talk,talked,")
    assert found["talk"] == {"past": "talked", "negative": ""}


def test_a_lemma_with_a_row_for_each_tense_gets_the_rows_that_it_lacks(cells):
    found = cells("lemma,tense,1SG,2SG | cantar,PRS,canto,cantas | ,PST,canté,cantaste | mirar,PRS,miro,")
    assert found["cantar"] == paradigms(TAGS)["cantar"]
    assert found["mirar"] == {"PRS;1SG": "miro", "PRS;2SG": "", "PST;1SG": "", "PST;2SG": ""}


def test_grids_below_each_other_keep_their_own_cells(cells):
    found = cells("lemma,SG,PL | gato,gato,gatos | mesa,mesa, |  | lemma,PRS,PST | ir,va,fue | dar,da,")
    assert found == NOUNS | {"ir": {"PRS": "va", "PST": "fue"}, "dar": {"PRS": "da", "PST": ""}}


@pytest.mark.parametrize(
    ("table", "tags", "lemmas"),
    [
        (",cantar,mirar | yo,canto,miro | tú,cantas, | ayer,canté,miré", "yo,tú,ayer", ["cantar", "mirar"]),
        (
            "tense,person,cantar,mirar | PRS,1SG,canto,miro | ,2SG,cantas, | PST,1SG,canté,miré",
            TAGS,
            [*FORMS][:2],
        ),
        (",warble,look | 1SG,canto,miro | 2SG,cantas, | PST,canté,miré", "1SG,2SG,PST", ["warble", "look"]),
    ],
)
def test_a_grid_may_have_a_column_for_each_lemma(cells, table, tags, lemmas):
    own = [dict(zip(tags.split(","), forms[:3], strict=False)) for forms in FORMS.values()]
    assert cells(table) == dict(zip(lemmas, own, strict=False))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("lemma,PRS,,PST | walk,walks,walking,walked", "line 2: 'walking' is under no heading"),
        ("lemma,PRS,PST | walk,walks,walked | talk,talks,talked,x", "line 3: 'x' is under no heading"),
        ("lemma,PRS,PRS | walk,walks,walked", "line 1: Two columns are headed 'PRS'"),
        ("lemma,PRS,PST | dive,dives,dived | ,,dove", "line 3: The row has no lemma"),
        (",gato,mesa | SG,gato,mesa | PL,gatos, | SG,gata,", "line 4: 'SG' is on line 2 too"),
        ("walk,walks,walked | talk,talks,talked", "Cannot tell which column"),
    ],
)
def test_a_grid_that_would_be_misread_is_refused(cells, table, message):
    with pytest.raises(UserError, match=message):
        cells(table)


@pytest.mark.parametrize(
    "table", ["lemma,SG,PL | gato,gato,gatos", ",gato,mesa | SG,gato,mesa", "gato,SG,PL | 1,gato,gatos"]
)
def test_a_date_is_no_form_in_any_layout(cells, save, table):
    book = openpyxl.load_workbook(path := save(table, "table.xlsx"))
    book.active.append(["PL" if table[0] != "l" else "mar", "gatos", date(2020, 3, 1)])
    book.save(path)
    with pytest.raises(UserError, match=r"line 3: .* a date"):
        cells(path)


def test_a_published_grid_is_read_whole(cells, real_data):
    found = cells(real_data / "field/french-grid.csv")
    assert len(found) == 202 and {len(own) for own in found.values()} == {51}
    assert all(form for own in found.values() for form in own.values())


@pytest.mark.parametrize(
    ("table", "forms"),
    [
        ("lemma,PRS,PST | dive,dives,dived;dove | leap,leaps,leapt;leaped", ["dives", "dived/dove"]),
        ("lemma,PRS,PST | dive,DIVES,DIVED | ---- | leap,LEAPS,", ["DIVES", "DIVED"]),
        (",PRS,PST | dive,dives,#DEF# | leap,leaps,N/A", ["dives", "-"]),
        (",dive,leap | PRS,dives,leaps | PST,#DEF#,leapt | FUT,#DEF#,", ["dives", "-", "-"]),
        ("lemma,present,past tense | dive,dives,swam | go,goes,went", ["dives", "swam"]),
    ],
)
def test_forms_that_look_like_tags_or_glosses_are_still_forms(cells, table, forms):
    found = cells(table)
    assert [*found["dive"].values()] == forms and len(found) == 2
