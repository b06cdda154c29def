import pytest

from morphlab.core.errors import UserError

FIRST, SECOND = "1SG,canto,canté | 2SG,cantas,cantaste", "1SG,miro, | 2SG,,miraste"
VERBS = {
    "cantar": {"1SG;PRS": "canto", "1SG;PST": "canté", "2SG;PRS": "cantas", "2SG;PST": "cantaste"},
    "mirar": {"1SG;PRS": "miro", "1SG;PST": "", "2SG;PRS": "", "2SG;PST": "miraste"},
}
WAYS = {
    "in the corner": "cantar,PRS,PST | {} |  | mirar,PRS,PST | {}",
    "with no gap": "My verbs | cantar,PRS,PST | {} | mirar,PRS,PST | {}",
    "above": "cantar | ,PRS,PST | {} |  | mirar | ,PRS,PST | {}",
    "above, with a gloss": "cantar,to sing | ,PRS,PST | {} |  | mirar,to look | ,PRS,PST | {}",
    "above a headed corner": "cantar | person,PRS,PST | {} | mirar | person,PRS,PST | {}",
    "below one header": ",PRS,PST | cantar | {} | mirar | {}",
    "in the corner, then alone": "cantar,PRS,PST | {} | mirar | {}",
    "beside remarks": "cantar,PRS,PST,notes | {},rare |  | mirar,PRS,PST,notes | {} |  | Recorded in May",
}


@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
@pytest.mark.parametrize("way", WAYS)
def test_each_block_has_its_own_lemma(cells, way, name):
    assert cells(WAYS[way].format(FIRST, SECOND), name) == VERBS


def test_blocks_may_stand_off_the_margin(cells):
    assert cells("," + WAYS["in the corner"].format(FIRST, SECOND).replace(" | ", " | ,")) == VERBS


def test_the_first_block_may_be_empty_and_a_block_may_lack_a_row(cells):
    found = cells(f"tomar,PRS,PST | 1SG,, | 2SG |  | cantar,PRS,PST | {FIRST} |  | mirar,PRS,PST | 1SG,miro,")
    assert found["tomar"] == dict.fromkeys(VERBS["cantar"], "")
    assert found["mirar"] == VERBS["mirar"] | {"2SG;PST": ""}


def test_labels_may_be_home_made_or_take_two_rows_or_columns(cells):
    assert cells("cantar,hoy,ayer | yo,canto,canté | tú,cantas,")["cantar"]["yo;ayer"] == "canté"
    two_rows = cells("cantar,PRS,,PST, | ,SG,PL,SG,PL | 1,canto,cantamos,canté, | 2,cantas,cantáis,,")
    assert two_rows["cantar"]["2;PRS;PL"] == "cantáis"
    two_columns = cells("cantar,,PRS,PST | SG,1,canto,canté | ,2,cantas, | PL,1,cantamos,")
    assert two_columns["cantar"]["SG;2;PRS"] == "cantas"


def test_words_that_look_like_tags_are_still_lemmas_and_forms(cells):
    found = cells("sing,PRS,PST | 1SG,sing,sang | 3SG,sings,sang |  | act,PRS,PST | 1SG,act, | 3SG,,acted")
    assert found["act"] == {"1SG;PRS": "act", "1SG;PST": "", "3SG;PRS": "", "3SG;PST": "acted"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (f",PRS,PST | {FIRST}", "line 2: The block has no lemma"),
        ("cantar,PRS,PST,,mirar,PRS,PST | 1SG,canto,canté,,1SG,miro,", "not side by side"),
        (f"cantar,PRS,PST | {FIRST} | Subjunctive | 1SG,cante,cantara", "line 5: .* '1SG' on line 2 too"),
        (f"cantar,PRS,PST | {FIRST},cantado", "line 3: 'cantado' is under no heading"),
    ],
)
def test_blocks_that_would_be_misread_are_refused(cells, table, message):
    with pytest.raises(UserError, match=message):
        cells(table)


def test_a_published_block_is_read_whole(cells, real_data):
    assert [len(own) for own in cells(real_data / "field/venire.csv").values()] == [24]
