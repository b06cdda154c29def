import pytest

from morphlab import UserError, ratings
from morphlab.api.surveys import SurveyWording, write_survey
from morphlab.data.tables import read_table, write_sheet

SPANISH = SurveyWording(
    title="Oraciones",
    instructions="Lea cada una.\n=No hay errores; ninguno.",
    scale=["mal", "", "bien"],
    practice=["El perro ladra."],
    practice_heading="Ensayo",
    speaker="Código",
    item="n.º",
    sentence="oración",
    rating="nota",
    comment="comentario",
)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_wording_survives_its_sheet(suffix, tmp_path):
    for number, wording in enumerate([SPANISH, SurveyWording(practice=[""])]):
        wording.write(tmp_path / f"{number}.{suffix}")
        read = vars(SurveyWording.read(tmp_path / f"{number}.{suffix}"))
        assert read == vars(wording) | {"scale": list(wording.scale)}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_worded_sheet_has_the_instructions_and_is_read_back(suffix, items, tmp_path):
    key = write_survey(items, tmp_path / f"a.{suffix}", SPANISH)
    rows = [cells for _, cells in read_table(tmp_path / f"a.{suffix}", is_table=lambda rows: True)]
    assert [list(filter(None, row)) for row in rows[:9]] == [
        ["Oraciones"],
        ["Lea cada una."],
        ["=No hay errores; ninguno."],
        ["1", "mal"],
        ["2"],
        ["3", "bien"],
        ["Código"],
        ["n.º", "oración", "nota", "comentario"],
        ["Ensayo 1", "El perro ladra."],
    ]
    rows[6] = ["Código", "H1"]
    rows[8:] = [[*row[:2], rating] for row, rating in zip(rows[8:], [1, 3, 2, 1], strict=True)]
    write_sheet(tmp_path / f"filled.{suffix}", rows[0], rows[1:])
    found = ratings(key, tmp_path / f"filled.{suffix}")
    assert [one.ratings for one in found] == [{"H1": 3}, {"H1": 2}, {"H1": 1}]
    assert found.scale == (1, 3)


def test_a_page_and_a_sheet_share_a_key_only_if_they_are_one_survey(items, tmp_path):
    key = write_survey(items, tmp_path / "a.html", SPANISH)
    with pytest.raises(UserError, match=r"a\.key\.csv already exists"):
        write_survey(items, tmp_path / "a.csv", SurveyWording(**vars(SPANISH) | {"scale": ["mal", "bien"]}))
    assert write_survey(items, tmp_path / "a.csv", SPANISH) == key
    with pytest.raises(UserError, match=r"a\.html already exists"):
        write_survey(items, tmp_path / "a.html", SPANISH)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name,text\ntitel,Hola\n", "line 2: Nothing is called 'titel'"),
        ("name,text\nscale,1 a 5\n", "this one has 1"),
        ("name,text\nitem,nota\nrating,Nota\n", "each in its own way"),
        ("Hola\n", "no columns `name` and `text`"),
    ],
)
def test_a_faulty_sheet_of_words_is_explained(text, complaint, tmp_path):
    (tmp_path / "words.csv").write_text(text)
    with pytest.raises(UserError, match=complaint):
        SurveyWording.read(tmp_path / "words.csv")


@pytest.mark.parametrize("given", [{"scale": 5}, {"scale": [1, 2]}, {"practice": "One."}, {"next": " "}])
def test_words_of_the_wrong_kind_are_refused(given):
    with pytest.raises(UserError, match=f"wording's {next(iter(given))} must be"):
        SurveyWording(**given)


def test_the_command_offers_a_wording_and_takes_it_back(morphlab, server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    morphlab("survey", "--write-wording", "words.csv")
    words = tmp_path / "words.csv"
    words.write_text(words.read_text("utf-8").replace("Thank you", "Siyabonga"), "utf-8")
    (tmp_path / "frames.txt").write_text("Umfana ___ ibhola.\n")
    done = morphlab("survey", "chat:some-model", "frames.txt", "--out", "a.html", "--wording", words)
    assert "a.key.csv" in done.stdout
    assert all(text in (tmp_path / "a.html").read_text("utf-8") for text in ("Siyabonga", "Umfana ufunda"))
