import pytest

OTHERS = "go,PRS,goes,gå | go,PST,went,gå | do,PRS,does,gøre | do,PST,did,gøre"
TWO = {"lie1": {"PRS": "lies", "PST": "lay"}, "lie2": {"PRS": "", "PST": "lied"}}


@pytest.mark.parametrize(
    "table",
    [
        f"lemma,tags,form,gloss | lie,PRS,lies,ligge | lie,PST,lay,ligge | lie,PST,lied,lyve | {OTHERS}",
        "lemma,tags,form,homonym | lie,PST,lied,2 | lie,PRS,lies,1 | lie,PST,lay,1",
        "lemma,tags,form | lie,PRS,lies | lie,PST,lay | lie,PRS, | lie,PST,lied",
        "lemma,PRS,PST | lie,lies,lay | lie,,lied",
        "cell,lie,lie | PRS,lies, | PST,lay,lied",
    ],
)
def test_homonyms_are_told_apart_by_a_gloss_a_number_or_their_place(cells, table):
    assert {lemma: own for lemma, own in cells(table).items() if lemma.startswith("lie")} == TWO


@pytest.mark.parametrize(
    "table",
    [
        "lemma,tags,form | dive,PRS,dives | dive,PST,dived | dive,PST,dove",
        "lemma,tags,form | dive,PST,dived | dive,PRS,dives | dive,PST,dove",
        "lemma,tags,form,id | dive,PRS,dives,1 | dive,PST,dived,2 | dive,PST,dove,3",
    ],
)
def test_one_repeated_cell_holds_variants(cells, table):
    assert cells(table) == {"dive": {"PRS": "dives", "PST": "dived/dove"}}
