from pathlib import Path

import pytest

from morphlab import UserError, ratings
from morphlab.data.tables import read_table, write_sheet

# As version 0.1.0 wrote it.
KEY = """\ufeffitem,sentence,frame,band,rank,word,score,tags
1,Ŋa dlala.,Ŋa ___.,likely,1,dlala,-1.0,
2,'=Ba funda.,'=Ba ___.,likely,1,funda,-2.0,
3,Ŋa thé.,Ŋa ___.,unlikely,9,thé,-8.0,
4,'=Ba ku.,'=Ba ___.,unlikely,9,ku,-9.0,
"""
SENTENCES = ["Ŋa dlala.", "=Ba funda.", "Ŋa thé.", "=Ba ku."]


@pytest.fixture(autouse=True)
def _key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.csv").write_text(KEY, "utf-8")


def filled(name, *given, sentences=SENTENCES, comment=""):
    rows = [(number, *row, comment) for number, row in enumerate(zip(sentences, given, strict=True), 1)]
    write_sheet(name, ["item", "sentence", "rating", "comment"], rows)
    return name


def saved(text, name="a.csv"):
    Path(name).write_text(text, "utf-8")
    return name


def test_items_speakers_and_the_model_are_summed_up():
    found = ratings("key.csv", [filled("a.csv", 5, 2, 1, None), filled("b.xlsx", 4, 2, 1, 3)])
    assert [(one.mean, one.sd) for one in found] == [
        (4.5, pytest.approx(0.5**0.5)),
        (2, 0),
        (1, 0),
        (3, None),
    ]
    assert found.speakers == ["a", "b"]
    assert found.agreement == pytest.approx(1 - (1 / 6) / 3.3)
    assert found.prediction == (pytest.approx(0.4), 2, 0.5, None, {"likely": 3.25, "unlikely": 2})


def test_figures_that_the_ratings_cannot_give_are_none():
    found = ratings("key.csv", filled("a.csv", 3, 3, 3, None))
    assert (found.agreement, found[3].mean, *found.prediction[:4]) == (None, None, None, 0, None, None)
    assert "1 speaker rated 3 of 4 items" in found.summary


SAVED = {
    "sorted, with semicolons": "item;sentence;rating\n3;Ŋa thé.;1,0\n1;Ŋa dlala.;5,0\n",
    "a title and notes": "Survey\n\nItem,Sentence,Rating (1-5)\n1.0,Ŋa dlala.,5\n03,Ŋa thé.,1\n,Thanks!,\n",
    "other columns": "rating 1-5,english,item,sentence\n5,x,1,Ŋa dlala.\n1,y,3,Ŋa thé.\n",
    "respelled": "item,sentence,rating\n1,ŋa  dlala.,٥\n3,Ŋa the\u0301.\u200f,\u200f1\n",
    "through a code page": "item,sentence,rating\n1,?a dlala.,5\n3,?a th?.,1\n",
    "marks for no rating": "item,sentence,rating\n1,Ŋa dlala.,5\n2,=Ba funda.,?\n3,Ŋa thé.,1\n4,=Ba ku.,-\n",
    "other number formats": "item,rating\n1E+00,５\n3,1E+00\n",
    "typed from paper": "item\trating\n1\t5\n3\t1\n",
    "without numbers": "sentence,rating\nŊa thé.,1\nŊa dlala.,5\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_is_read_as_people_save_it(way):
    assert [one.ratings for one in ratings("key.csv", saved(SAVED[way]))] == [{"a": 5}, {}, {"a": 1}, {}]


@pytest.mark.parametrize(
    "text",
    [
        "item,rating A,rating B\n1,5,4\n3,1,\n",
        "speaker,item,rating\nA,1,5\n,3,1\nB,1,4\n",
        "item,rating,speaker\n1,5,A\n3,1,A\n\nitem,rating,speaker\n1,4,B\n",
    ],
)
def test_one_file_may_hold_several_speakers(text):
    assert [one.ratings for one in ratings("key.csv", saved(text))] == [{"A": 5, "B": 4}, {}, {"A": 1}, {}]


def test_a_whole_folder_may_be_given(caplog):
    sheets = [filled("x/a.csv", 5, 4, 1, 1), filled("y/a.csv", 4, 4, 2, 1), filled("blank.csv", *[None] * 4)]
    assert ratings("key.csv", ["key.csv", *sheets]).speakers == ["x/a", "y/a"]
    assert "blank.csv has no ratings" in caplog.text


def test_a_key_is_read_after_a_spreadsheet_has_saved_it():
    saved(KEY.replace(",", ";").replace(".0;", ",5;"), "again.csv")
    assert [one.score for one in ratings("again.csv", filled("a.csv", 5, 4, 1, 1))] == [
        -1.5,
        -2.5,
        -8.5,
        -9.5,
    ]


@pytest.mark.parametrize("rating", [8, 0, 2.5, "good", "3-4", "nan"])
def test_a_rating_off_the_scale_is_named(rating):
    with pytest.raises(UserError, match=rf"a\.xlsx, line 3: The rating '{rating}' is off the scale.*--scale"):
        ratings("key.csv", filled("a.xlsx", 5, rating, 1, 1))


def test_another_scale_may_be_named():
    sheet = filled("a.csv", 3, 0, -3, "−2")
    assert [one.mean for one in ratings("key.csv", sheet, scale="-3 to 3")] == [3, 0, -3, -2]
    with pytest.raises(UserError, match="is not a scale"):
        ratings("key.csv", sheet, scale="5")


def worded_key():
    return saved(KEY.replace("tags", "tags,scale").replace(",\n", ",,1 to 5\n"), "worded.csv")


MISTAKES = {
    "belongs to another survey than key.csv": lambda: ratings(
        "key.csv", filled("a.csv", 1, 2, 3, 4, sentences=SENTENCES[::-1])
    ),
    "another survey: its scale is 1 to 7": lambda: ratings(
        worded_key(), saved("item,rating,scale\n1,3,1 to 7\n")
    ),
    "'6' is off the scale, the whole numbers from 1 to 5": lambda: ratings(
        worded_key(), filled("a.csv", 6, 1, 1, 1)
    ),
    "line 4: Item 3 is 'Ŋa the.' here": lambda: ratings(
        "key.csv", filled("a.csv", 1, 2, 3, 4, sentences=[one.replace("é", "e") for one in SENTENCES])
    ),
    "line 4: The key has no item '5'": lambda: ratings("key.csv", saved("item,rating\n1,1\n2,1\n5,1\n")),
    "'a' is given twice, in a.csv and in a.xlsx": lambda: ratings(
        "key.csv", [filled("a.csv", 1, 2, 3, 4), filled("a.xlsx", 1, 2, 3, 5)]
    ),
    "'s1' is given twice": lambda: ratings(
        "key.csv", [saved("Speaker: S1\nitem,rating\n1,1\n"), saved("item,rating,speaker\n2,1,s1\n", "b.csv")]
    ),
    "line 3: The speaker 'a' is given twice for item 1": lambda: ratings(
        "key.csv", saved("item,rating\n1,1\n1,2\n")
    ),
    "line 3: '2.5' stands beside no item": lambda: ratings("key.csv", saved("item,rating\n1,1\n,2.5\n")),
    "line 2: There is no band 'good'": lambda: ratings(saved(KEY.replace("likely", "good")), "b.csv"),
    "is not a survey's key": lambda: ratings(filled("a.csv", 1, 2, 3, 4), "key.csv"),
    "is a page, and holds no answers": lambda: ratings("key.csv", saved("<!doctype html>", "a.html")),
    "has no columns headed": lambda: ratings("key.csv", saved("item,A,B\n1,1,2\n")),
    "There are no ratings": lambda: ratings("key.csv", filled("a.csv", *[None] * 4)),
    "Give the path": lambda: ratings("key.csv", [None]),
}


@pytest.mark.parametrize("complaint", MISTAKES)
def test_a_mistake_is_named(complaint):
    with pytest.raises(UserError, match=complaint):
        MISTAKES[complaint]()


def test_a_copy_under_another_name_gets_a_warning(caplog):
    rows = "".join(f"{n},S {n}.,S ___.,likely,{n},{n},-{n},\n" for n in range(1, 13))
    key, text = saved(KEY.partition("\n")[0] + "\n" + rows, "long.csv"), "item,rating\n"
    text += "".join(f"{n},{n % 5 + 1}\n" for n in range(1, 13))
    ratings(key, [saved(text), saved(text, "a (1).csv")])
    assert "'a' and 'a (1)' have just the same ratings" in caplog.text


def test_the_command_prints_the_items_and_writes_a_guarded_sheet(morphlab):
    sheets = filled("@a.csv", 5, 2, 1, None, comment="hm"), filled("b.csv", 4, 2, 1, 3)
    done = morphlab("ratings", "key.csv", *sheets, "--out", "sum.csv")
    assert done.stdout.splitlines()[:2] == [
        "item\tsentence\tn\tmean\tsd\tband\trank\tscore",
        "1\tŊa dlala.\t2\t4.5\t0.71\tlikely\t1\t-1.0",
    ]
    assert "Agreement: 0.95" in done.stderr
    assert "2,'=Ba funda.,2,2.0,0.0,likely,1,-2.0,'=Ba ___.,funda,2,2,'@a: hm" in Path("sum.csv").read_text(
        "utf-8"
    )
    assert next(read_table("sum.csv"))[1][-3:] == ["rating @a", "rating b", "comments"]
    assert (
        "may hold your work"
        in morphlab("ratings", "key.csv", *sheets, "--out", "sum.csv", check=False).stderr
    )
