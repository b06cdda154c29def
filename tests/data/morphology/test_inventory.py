from itertools import product

import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.inventory import Inventory
from morphlab.data.morphology.rows import TASKS, Row

PERSONS = [f"NOM({person},{number})" for person, number in product("123", ("SG", "PL"))]
BUNDLES = [f"IND;{tense};{who}{no}" for tense, who, no in product(("PST", "FUT"), PERSONS, ("", ";NEG"))]


def inventory(rows, task="inflection", absent=()):
    return Inventory.of(TASKS[task], [Row(*row) for row in rows], absent)


@pytest.mark.parametrize(
    ("tags", "fault"),
    [
        ("IND;PST;1;PL", "never seen 1, only NOM(1)"),
        ("IND;PST;NOM(1,SG,PL)", "NOM(SG) together with NOM(PL)"),
        ("IND;PST;NOM(1,SG,NEG)", "only NEG"),
        ("IND;PST;FUT;NOM(1,SG)", "PST together with FUT"),
        ("IND;PST;NOM(1,SG);NGE", "nearest that it knows is NEG"),
        ("IND;PTS;NOM(1,SG)", "nearest that it knows is PST"),
        ("IND;PST", "came with more tags"),
        ("IND;PST;NOM(1)", "came with more tags"),
        ("nom(sg, 2) neg pst ind", ""),
        (BUNDLES[0], ""),
    ],
)
def test_tags_are_read_in_full_or_the_fault_is_named(tags, fault):
    found = inventory((f"v{n}", bundle, "x") for n in range(5) for bundle in BUNDLES[1:]).fault(
        Row("v", tags)
    )
    assert fault in found and bool(found) == bool(fault)


def test_cells_follow_the_fullest_paradigm_and_keep_to_the_word_class():
    rows = [
        ("run", "V;3", "runs"),
        ("cat", "N;PL", "cats"),
        ("red", "N;SG", "red"),
        ("red", "ADJ;CMPR", "redder"),
    ]
    table = inventory([*rows, *(("be", f"V;{n}", form) for n, form in enumerate(["am", "are", "is"], 1))])
    assert table.cells("run", "") == ["V;1", "V;2", "V;3"]
    assert table.cells("cat", "") == ["N;SG", "N;PL"]


@pytest.mark.parametrize(
    ("bundles", "wanted"),
    [
        (["1SG.PFV", "1SG.IPFV", "2PL.PFV"], "PFV"),
        (["1sg.pfv", "1sg.ipfv", "2pl.pfv"], "PFV"),
        (["Aspect=Perf|Person=1", "Aspect=Imp|Person=1", "Aspect=Perf|Person=2"], "aspect=perf"),
        (["V;NOM(1,SG)", "V;NOM(1,PL)", "V;NOM(2,SG)"], "SG"),
    ],
)
def test_cells_are_chosen_by_tags_in_any_notation_and_keep_their_spelling(bundles, wanted):
    table = inventory(("go", bundle, f"go{n}") for n, bundle in enumerate(bundles))
    assert table.cells("go", wanted) == bundles[::2]
    with pytest.raises(UserError, match="never seen the tag DAT"):
        table.cells("go", "DAT")


@pytest.mark.parametrize(
    ("one", "other"), [("1SG;PRS;2SG", "2SG;PRS;1SG"), ("3s;PRS", "3S;PRS"), ("CAUS;PASS", "PASS;CAUS")]
)
def test_order_and_case_count_where_the_table_shows_that_they_do(one, other):
    table = inventory([("see", one, "a"), ("see", other, "b")])
    assert [table.attested(Row("see", tags))[0].form for tags in table.cells("see", "")] == ["a", "b"]
    assert table.tagset.read(one) != table.tagset.read(other)


def test_order_and_case_count_nowhere_else():
    table = inventory([("walk", "V;PST;SG", "walked"), ("talk", "v;sg;pst", "talked")])
    assert table.cells("talk", "") == ["V;PST;SG"]
    assert table.attested(Row("talk", "PST.SG.V")) == [Row("talk", "v;sg;pst", "talked")]


def test_a_cell_that_does_not_exist_is_neither_shown_nor_answered(tmp_path):
    rows = [("go", "V;PST", "went"), ("go", "V;PRS", "go"), ("must", "V;PRS", "must")]
    inventory(rows, absent=[Row("must", "V;PST")]).save(tmp_path)
    table = Inventory.load(tmp_path, TASKS["inflection"])
    assert table.cells("must", "") == ["V;PRS"] and "no form" in table.fault(Row("must", "V;PST"))


def test_a_reinflector_knows_the_forms_that_were_never_paired():
    table = inventory([("be", "V;1", "am", "V;2", "are"), ("be", "V;3", "is", "V;2", "are")], "reinflection")
    assert table.attested(Row("", "V;3", "", "V;1", "am"))[0].form == "is"
    assert "source tags" in table.fault(Row("", "V;3", "", "", "am"))


def test_arguments_that_never_met_can_still_be_read_together():
    cases = [f"PST;{who};{case}(3,SG)" for who in PERSONS for case in ("DAT", "ABL", "ACC")]
    table = inventory((f"v{n}", bundle, "x") for n in range(20) for bundle in cases)
    assert not table.fault(Row("v", "PST;NOM(1,SG);DAT(3,SG);ABL(3,SG)"))
