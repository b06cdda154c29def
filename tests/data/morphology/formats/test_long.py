import pytest

from morphlab.data.morphology.formats.catalogue import read_entries
from morphlab.data.morphology.formats.entries import Document
from morphlab.data.morphology.rows import TASKS


@pytest.mark.parametrize(
    "table",
    [
        "lemma,tags,form,status | ev,SG,ev,checked | ev,PL,evler,doubtful",
        "lemma,tags,form,confidence,note | ev,SG,ev,high, | ev,PL,evler,low,doubtful",
        "lemma,tags,form,confidence,note | ev,SG,ev,1, | ev,PL,evler,4,",
    ],
)
def test_a_linguists_own_doubts_mark_no_guess(cells, table):
    assert cells(table) == {"ev": {"SG": "ev", "PL": "evler"}}


def test_morphlabs_statuses_are_known_again(cells):
    rows = "ev,SG,ev,attested,1.0 | ev,PL,evler,doubtful,0.4 | ev,DU,,none,1.0"
    assert cells(f"lemma,tags,form,status,confidence | {rows}") == {"ev": {"SG": "ev", "PL": "", "DU": "-"}}


def test_a_marker_among_variants_is_no_form(cells):
    assert cells("lemma,tags,form | ev,SG,ev/- | ev,PL,evler/≈evlar") == {"ev": {"SG": "ev", "PL": "evler"}}


def test_a_paralex_table_gives_its_sounds(cells):
    rows = "1,cat,sg,k æ t,cat | 2,cat,pl,#MISSING#, | 3,news,sg,#DEF#, | 4,news,pl,n j uː z,news"
    assert cells(f"form_id,lexeme,cell,phon_form,orth_form | {rows}") == {
        "cat": {"sg": "k æ t", "pl": ""},
        "news": {"sg": "-", "pl": "n j uː z"},
    }


@pytest.mark.parametrize(
    "name",
    ["conll2017/task2/polish-covered-dev", "mrl2022/inf/tur_covered.tst", "sigmorphon2023/jap.trn"],
)
def test_published_tables_without_a_header_are_no_grids(real_data, name):
    document = Document(real_data / name, TASKS["inflection"])
    assert next(read_entries(document)).line == 1 and document.format == "long"


def test_a_column_that_numbers_homonyms_is_no_feature(tmp_path):
    rows = [
        f"{lemma},{tags},{lemma}{tags.lower()}{'xy'[n]},{n + 1}"
        for lemma in ("ev", "el")
        for n in (0, 1)
        for tags in ("SG", "PL")
    ]
    (tmp_path / "forms.csv").write_text("\n".join(["lemma,tags,form,homonym", *rows]))
    assert len(list(read_entries(Document(tmp_path / "forms.csv", TASKS["completion"])))) == 8
