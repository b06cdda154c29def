import morphlab


def test_a_clean_table_has_no_findings(forms, rows):
    assert morphlab.check(rows(forms)) == []


def test_a_slip_comes_with_its_correction_and_before_a_true_irregular(forms, rows):
    irregular = {("tular", "V;PST;1"): "tuvé", ("tular", "V;PST;3"): "tuvó", ("melar", "V;PRS;1"): "voy"}
    first, *others = morphlab.check(rows(forms | irregular | {("plantar", "V;FUT;1"): "platnaré"}))
    assert first[:6] == (6, "plantar", "V;FUT;1", "platnaré", "slip", "plantaré")
    assert all(other.chance < first.chance / 2 for other in others)


def test_conflicts_homonyms_and_mistyped_tags_and_lemmas_are_named(forms, rows):
    del forms["tantir", "V;PST;3"], forms["mantir", "V;FUT;3"]
    extra = [
        ("plantar", "V;PRS;3", "plante"),
        ("tantir", "V;PTS;3", "tantió"),
        ("mnatir", "V;FUT;3", "mantirá"),
    ]
    twin = [("krelar", tags, "des" + form) for (lemma, tags), form in forms.items() if lemma == "krelar"]
    found = morphlab.check([*rows(forms), *extra, *twin])
    assert {
        (one.lemma, one.problem.partition(":")[0], one.suggestion) for one in found if one.problem != "slip"
    } == {
        ("plantar", "conflict", "planta"),
        ("tantir", "mistyped tags", "V;PST;3"),
        ("mnatir", "mistyped lemma", "mantir"),
        ("krelar", "homonyms", ""),
    }


def test_a_lemma_that_one_row_has_in_capitals_is_mistyped(forms, rows):
    table = rows({("PLANTAR", "V;PST;1"): forms.pop(("plantar", "V;PST;1"))} | forms)
    assert ("PLANTAR", "mistyped lemma", "plantar") in {
        (one.lemma, one.problem, one.suggestion) for one in morphlab.check(table)
    }


def test_a_table_with_variants_is_checked(forms, rows):
    found = morphlab.check(rows(forms | {("plantar", "V;PST;1"): "planté/plantixé"}))
    assert {one.form for one in found} <= {"plantixé"}
