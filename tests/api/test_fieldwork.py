from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.api.frames import Form
from morphlab.api.surveys import choose_items, shuffle
from morphlab.cli.app import app
from morphlab.core.errors import UserError
from morphlab.data.frames.frame import Frame
from morphlab.data.tables import read_table

FRAME = "Umfana ___ ibhola."


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Run a command in this process, and return the words of each line below its table's heading."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        app(list(map(str, arguments)), standalone_mode=False)
        return [line.split() for line in capsys.readouterr().out.strip().splitlines()[2:]]

    return run


def sheet(path):
    header, *rows = (cells for _, cells in read_table(path))
    return [dict(zip(header, row, strict=False)) for row in rows]


@pytest.mark.parametrize(("frame", "complaint"), [("Umfana udlala.", "no blank"), ("___ ___", "2 blanks")])
def test_a_frame_without_one_blank_gets_one_message(morphlab, tiny_roberta, frame, complaint):
    done = morphlab("fill", tiny_roberta, frame, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert complaint in done.stderr


def test_fill_lists_as_many_words_as_asked_and_can_save_them(command, tiny_roberta, tmp_path):
    rows = command("fill", tiny_roberta, FRAME, "--top", 30, "--out", "words.xlsx")
    assert [int(row[0]) for row in rows] == list(range(1, 31))
    assert "ukhahlela" in [row[1] for row in rows[:3]]
    assert [row["word"] for row in sheet(tmp_path / "words.xlsx")] == [row[1] for row in rows]


def test_fill_ranks_the_user_s_words(command, tiny_roberta, tmp_path):
    (tmp_path / "words.txt").write_text("qhaqhazela\nbafunda\nukhahlela\nbafunda\n")
    rows = command("fill", tiny_roberta, FRAME, "--candidates", "words.txt")
    assert [row[1] for row in rows] == ["ukhahlela", "bafunda", "qhaqhazela"]


def test_fill_ranks_a_lemma_s_forms_with_their_tags(command, launch, tiny, tiny_roberta, tmp_path):
    cells = [("u", "V;PRS;CL1"), ("u", "V;PRS;CL3"), ("ba", "V;PRS;CL2"), ("wa", "V;PST;CL1")]
    rows = (f"{stem}\t{tags}\t{prefix}{stem}\n" for stem in ("funda", "dlala") for prefix, tags in cells)
    (tmp_path / "forms.tsv").write_text("".join(rows))
    launch("lang=zul", "data=files", "data.train=forms.tsv", "augment=none", "out=inflector", *tiny)
    lemma = ["--lemma", "funda", "--inflector", "inflector", "--tags", "PRS"]
    first, second = command("fill", tiny_roberta, "Umfana ___ incwadi.", *lemma)
    assert (first[1], set(first[3:])) == ("ufunda", {"V;PRS;CL1", "|", "V;PRS;CL3"})
    assert (second[1], second[3:]) == ("bafunda", ["V;PRS;CL2"])
    with pytest.raises(UserError, match="morphology model"):
        command("fill", "inflector", FRAME)
    with pytest.raises(UserError, match="give both"):
        command("fill", tiny_roberta, FRAME, "--lemma", "funda")


def test_a_chat_model_fills_and_says_that_it_cannot_rank(command, server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [row[1] for row in command("fill", "chat:some-model", FRAME)] == ["ukhahlela", "ufunda"]
    (tmp_path / "words.txt").write_text("udlala\n")
    with pytest.raises(UserError, match="cannot score yours"):
        command("fill", "chat:some-model", FRAME, "--candidates", "words.txt")


def test_a_survey_is_seeded_and_only_its_key_has_the_scores(command, tiny_roberta, tmp_path):
    (tmp_path / "frames.txt").write_text(f"{FRAME}\n=Abafana ___ incwadi.\n")
    for out, seed in (("a.csv", 0), ("b.xlsx", 0), ("c.csv", 1)):
        command("survey", tiny_roberta, "frames.txt", "--out", out, "--seed", seed, "--pool", 12)
    rated, key = sheet(tmp_path / "a.csv"), sheet(tmp_path / "a.key.csv")
    assert rated == [{"item": k["item"], "sentence": k["sentence"], "rating": "", "comment": ""} for k in key]
    assert Counter(row["band"] for row in key) == {"likely": 4, "borderline": 4, "unlikely": 4}
    assert all(row["frame"].replace("___", row["word"]) == row["sentence"] for row in key)
    a, b, c = ([row["sentence"] for row in sheet(tmp_path / name)] for name in ("a.csv", "b.xlsx", "c.csv"))
    assert a == b != c
    assert sorted(a) == sorted(c)
    assert ",=" not in (tmp_path / "a.csv").read_text()
    with pytest.raises(UserError, match="may hold your work"):
        command("survey", tiny_roberta, "frames.txt", "--out", "a.csv")


@given(st.lists(st.floats(-50, 0), min_size=3), st.integers(1, 4), st.integers())
def test_bands_are_ordered_and_no_frame_follows_itself(scores, each, seed):
    forms = [Form(str(at), score, []) for at, score in enumerate(sorted(scores, reverse=True))]
    frames = [choose_items(Frame(left, ""), forms, each) for left in "abc"]
    size = min(each, len(forms) // 3)
    assert [item.band for item in frames[0]] == ["likely"] * size + ["borderline"] * size + [
        "unlikely"
    ] * size
    assert all(one.rank < other.rank for one, other in pairwise(frames[0]))
    order = shuffle(frames, seed)
    assert sorted(order) == sorted(item for items in frames for item in items)
    assert all(one.frame != other.frame for one, other in pairwise(order))
