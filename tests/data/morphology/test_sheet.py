import pytest

from morphlab.core.errors import UserError

MIXED = "cat,{N}cat,cats,, | hat,{N}hat,hats,, | rat,{N}rat,rats,, | dog,{N}dog,,, | "
MIXED += "walk,{V},,walks,walked | jump,{V},,jumps,jumped | kick,{V},,kicks,kicked | talk,{V},,talks,"


@pytest.mark.parametrize(
    ("header", "noun", "verb"),
    [("N;SG,N;PL,V;PRS,V;PST", "", ""), ("pos,SG,PL,PRS,PST", "N,", "V,"), ("SG,PL,PRS,PST", "", "")],
)
def test_a_blank_under_another_word_class_is_no_gap(cells, header, noun, verb):
    found = cells(f"lemma,{header} | {MIXED.format(N=noun, V=verb)}")
    assert ([*found["dog"].values()], [*found["talk"].values()]) == (["dog", ""], ["talks", ""])


def test_tenses_that_are_known_for_different_verbs_are_no_word_classes(cells):
    rows = [f"{stem}ar,{stem}o,{stem}as,," for stem in ("cant", "mir", "tom")]
    rows += [f"{stem}ar,,,{stem}é,{stem}aste" for stem in ("and", "bail", "nad")]
    found = cells(" | ".join(["lemma,PRS.1SG,PRS.2SG,PST.1SG,PST.2SG", *rows]))
    assert {len(own) for own in found.values()} == {4}


def test_a_noun_keeps_its_gender_and_an_adjective_gets_all(cells):
    nouns = "gato,N;MASC;SG,gato | gato,N;MASC;PL,gatos | mesa,N;FEM;PL,mesas | casa,N;FEM;SG,casa"
    found = cells(f"lemma,tags,form | {nouns} | alto,ADJ;MASC;SG,alto | bajo,ADJ;FEM;SG,baja")
    assert found["mesa"] == {"N;FEM;PL": "mesas", "N;FEM;SG": ""}
    assert found["alto"] == {"ADJ;MASC;SG": "alto", "ADJ;FEM;SG": ""}


TABLE = "lemma,tags,form,homonym | lie,PST,lay,1 | lie,PRS,lies,2 | go,PRS,goes | go,PST,"


def test_answers_fill_the_gaps_of_the_homonym_that_they_name(save, opened):
    sheet = opened(save(TABLE))
    sheet.take_answers(
        save("lemma,tags,form,homonym | lie,pst,lied,2 | lie,PRS,,1 | go,PST,-", "a.csv"), None
    )
    assert [(slot.lexeme, slot.forms) for slot in sheet if slot.answer] == [
        (("lie", 1), ["lied"]),
        (("go", 0), []),
    ]


def test_every_answer_that_has_no_place_is_named(save, opened):
    answers = save("lemma,tags,form | lie,PST,lied | be,PST,was | go,PRS,gos", "a.csv")
    with pytest.raises(
        UserError, match=r"line 2: Several .*\n.*line 3: .* no cell .*\n.*line 4: .* has goes"
    ):
        opened(save(TABLE)).take_answers(answers, None)


def test_a_noun_gets_no_verbs_cells_where_verbs_have_derived_nouns(cells):
    found = cells("lemma,tags,form | ev,n;PL,evler | gel,vi;PST,geldi | gel,n;NMLZ,geliş | al,vt;PST,aldı")
    assert found["ev"] == {"n;PL": "evler", "n;NMLZ": ""}


@pytest.mark.parametrize("form", ["*goed", "went?", "went (rare)", '"went, wended"'])
def test_a_form_with_a_remark_is_named(cells, caplog, form):
    cells(f"lemma,PRS,PST | be,is,was | go,goes,{form}")
    assert "line 3: " in caplog.text and "is learned as it stands" in caplog.text
