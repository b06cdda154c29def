import re
import signal
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.api.fillers import chat, open_filler
from morphlab.api.frames import Form, FrameFiller
from morphlab.api.surveys import make_survey, write_survey
from morphlab.api.surveys.items import choose_items, shuffle
from morphlab.cli.app import app
from morphlab.core.errors import UserError
from morphlab.data.frames.frame import Frame
from morphlab.data.tables import read_table
from morphlab.fillers.filler import Fill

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


class Listed:
    """A user's own filler, which knows nothing of affixes."""

    words = ("badlala", "udlala", "bafundile", "ufundile", "uhamba", "uyeza")

    def propose(self, frames, count):
        return [[Fill(word, -at) for at, word in enumerate(self.words[:count])] for _ in frames]

    def score(self, frame, words):
        return [-len(word) for word in words]


OWN = FrameFiller(Listed())


def test_a_user_s_filler_fills_blanks_inside_words_among_whole_ones():
    filled = OWN.fill_batch(["Yena u___.", "Yena ___.", "U___ile.", "Yena zi___."], 1)
    assert filled == [[("udlala", -1)], [("badlala", 0)], [("Ufundile", -3)], []]


def test_given_words_and_forms_must_have_the_affixes(caplog):
    assert OWN.rank("U___ kahle.", ["udlala", "badlala", "Udlala"]) == [("Udlala", -6)]
    assert "Left out 1 of 3 words that are not of the form U___" in caplog.text
    cells = [SimpleNamespace(form=form, tags=tags) for form, tags in (("udlala", "SG"), ("badlala", "PL"))]
    assert OWN.rank_each(["u___", "Ba___"], 5, paradigm=cells) == [
        [("udlala", -6, ["SG"])],
        [("Badlala", -7, ["PL"])],
    ]


def test_an_invisible_character_is_no_part_of_a_given_word():
    assert OWN.rank(FRAME, ["udlala\u200b", "udla\xadla"]) == [("udlala", -6)]


def test_a_survey_says_which_words_it_could_not_score(caplog):
    unscored = FrameFiller(
        SimpleNamespace(propose=Listed().propose, score=lambda frame, words: [-1, float("-inf")])
    )
    assert [item.form.word for item in make_survey(unscored, [FRAME], words=["udlala", "ɮ"])] == ["udlala"]
    assert "unknown to the model, such as 'ɮ'" in caplog.text


def test_fill_says_when_none_of_the_given_words_fits(command, tiny_roberta, tmp_path):
    (tmp_path / "stems.txt").write_text("dlala\nfunda\n")
    with pytest.raises(UserError, match=r"of the form u___\. Give whole words"):
        command("fill", tiny_roberta, "Umfana u___ ibhola.", "--candidates", "stems.txt")


def test_a_chat_model_is_told_the_affixes_and_held_to_them(command, server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [row[1] for row in command("fill", "chat:some-model", "Umfana u___nda ibhola.")] == ["ufunda"]
    system, question = (message["content"] for message in server.requests[0]["messages"])
    assert system.endswith('a whole word that begins with "u" and ends with "nda".')
    assert question == "Umfana <mask> ibhola."


def test_a_chat_model_s_examples_are_whole_words_when_it_is_asked_for_them(server, tmp_path):
    (tmp_path / "shown.tsv").write_text("Abafana ba___.\tdlala\nUmfana ___la.\tdla\n")
    FrameFiller(chat("some-model", examples=str(tmp_path / "shown.tsv"), cache=str(tmp_path))).fill(
        "Umfana u___."
    )
    turns = [message["content"] for message in server.requests[0]["messages"][1:]]
    assert turns == ["Abafana <mask>.", '{"tokens": ["badlala"]}', "Umfana <mask>."]


def test_a_survey_s_sentences_hold_each_affix_once(command, tiny_roberta, tmp_path):
    (tmp_path / "frames.txt").write_text("Umfana u___ ibhola.\nAbafana ___ile incwadi.\n")
    command("survey", tiny_roberta, "frames.txt", "--out", "a.csv", "--pool", 6)
    key = sheet(tmp_path / "a.key.csv")
    assert [row["sentence"].split()[1] for row in key] == [row["word"] for row in key]
    assert all(re.fullmatch(row["frame"].replace("___", r"\S+"), row["sentence"]) for row in key)
    assert "Umfana ukhahlela ibhola." in [row["sentence"] for row in sheet(tmp_path / "a.csv")]


def test_the_manual_s_survey_from_python(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "surveys.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {"model": OWN}
    exec(re.search(r"## Python\s+```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert [len(forms) for forms in names["ranked"]] == [4, 6]
    assert names["ranked"][0][0] == Form("udlala", -1, [])
    assert [row["sentence"] for row in sheet("sheet.csv")] == [item.sentence for item in names["items"]]
    assert Counter(row["band"] for row in sheet(names["key"])) == {
        "likely": 2,
        "borderline": 2,
        "unlikely": 2,
    }


MISTAKES = {
    "no frame": lambda: OWN.fill(None),
    "a list for a frame": lambda: OWN.fill([FRAME]),
    "a frame of nothing": lambda: OWN.fill(Frame(None, None)),
    "undecoded bytes": lambda: OWN.fill("Umf\udce1na ___."),
    "a cell without a form": lambda: OWN.rank_forms(FRAME, [SimpleNamespace(form=None, tags="SG")]),
    "no items": lambda: write_survey([], "sheet.csv"),
    "text for a count": lambda: OWN.fill(FRAME, "3"),
    "a fraction for a count": lambda: OWN.fill(FRAME, 2.5),
    "one frame for many": lambda: OWN.fill_batch(FRAME),
    "one parsed frame for many": lambda: OWN.rank_each(Frame.parse(FRAME), 3),
    "one word for many": lambda: OWN.rank(FRAME, "udlala"),
    "no words": lambda: OWN.rank(FRAME, None),
    "a gap among the words": lambda: OWN.rank(FRAME, ["udlala", float("nan")]),
    "one word for each frame": lambda: OWN.rank_each([FRAME], 3, words="udlala"),
    "words for a paradigm": lambda: OWN.rank_forms(FRAME, ["udlala"]),
    "no model": lambda: open_filler(None),
    "a name for a model": lambda: make_survey("xlmr", [FRAME]),
    "one frame for a survey": lambda: make_survey(OWN, FRAME),
    "no frames for a survey": lambda: make_survey(OWN, []),
    "empty bands": lambda: make_survey(OWN, [FRAME], each=0),
    "no file": lambda: write_survey(make_survey(OWN, [FRAME]), None),
    "frames for items": lambda: write_survey([FRAME], "sheet.csv"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_an_argument_of_the_wrong_kind_is_a_user_error(mistake):
    with pytest.raises(UserError):
        MISTAKES[mistake]()


KILLED_AT_THE_SHEET = """
import os, signal, sys
from morphlab.api.surveys import writing
from morphlab.cli.app import app

write = writing.write_sheet
writing.write_sheet = lambda path, *rest: (
    write(path, *rest) if ".key." in path.name else os.kill(os.getpid(), signal.SIGKILL)
)
app(sys.argv[1:])
"""


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_survey_killed_between_its_files_is_finished(suffix, command, server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "frames.txt").write_text("=Yebo, \"umfana\" ___; kahle.\n'Umfana' u___ \x07ibhola.\n")
    survey = ["survey", "chat:some-model", "frames.txt", "--out", f"a.{suffix}"]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_THE_SHEET, *survey], capture_output=True)
    assert killed.returncode == -signal.SIGKILL
    out, key = tmp_path / f"a.{suffix}", tmp_path / f"a.key.{suffix}"
    left = key.read_bytes()
    with pytest.raises(UserError, match="may hold your work"):  # it is another survey's key
        command(*survey, "--seed", 1)
    assert not out.exists()
    command(*survey)
    assert key.read_bytes() == left
    assert [row["sentence"] for row in sheet(out)] == [row["sentence"] for row in sheet(key)] != []
