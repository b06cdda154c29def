import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.api.fillers import counts
from morphlab.api.frames import FrameFiller
from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_from_documents
from morphlab.data.corpus.generated_text import sentences
from morphlab.data.corpus.store import parts
from morphlab.data.frames.frame import Frame
from morphlab.fillers.counts import lexicon as words
from morphlab.fillers.counts.concordance import Pattern
from morphlab.fillers.counts.lexicon import UNIT, Lexicon, key, window

EXTRA = ["Baya eThekwini ngo 1994 kuphela.", "Baya eThekwini ngo 2001 kuphela."] * 20


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    lines = [*sentences(600, seed=2), *EXTRA]
    return build_from_documents(parts("a", "a", lines), tmp_path_factory.mktemp("counts") / "c", "zul", False)


@pytest.fixture(scope="module")
def model(corpus):
    return FrameFiller(counts(str(corpus.path)))


def test_both_neighbours_count(model):
    assert model.fill("Umfana uphuza ___ ekhaya.")[0].word in ("amanzi", "ubisi", "itiye")
    assert model.fill("Zzz ___ ubisi")[0].word.rstrip("ae").endswith("phuz")
    assert model.fill("zzz 77 ___ zzz")[0].word == "kuphela"


def test_words_come_in_their_usual_spelling(model):
    assert model.fill("BAYA ___ ngo")[0].word == "eThekwini"
    assert model.fill('"___ ngo')[0].word == "EThekwini"


def test_scores_are_log_probabilities_of_words_alone(model):
    fills = model.fill("Umfana ___ ibhola.", 1000)
    assert 0.98 < sum(math.exp(fill.score) for fill in fills) <= 1
    assert all(fill.word.isalpha() for fill in fills)
    assert model.rank("Umfana ___ ibhola.", [fill.word for fill in fills]) == fills


def test_unseen_words_rank_by_their_spelling(model):
    ranked = model.rank("Umfana uphuza ___.", ["?!", "xqxqwv", "abafundile", "amanzi"])
    assert [fill.word for fill in ranked] == ["amanzi", "abafundile", "xqxqwv", "?!"]
    assert math.isfinite(ranked[2].score)


def test_a_phrase_is_scored_word_by_word(model):
    best, _ = model.rank("Umfana ___ ekhaya.", ["uphuza ibhola", "uphuza amanzi"])
    assert best.word == "uphuza amanzi"


@given(st.text(max_size=30), st.text(max_size=30), st.text(max_size=12))
def test_any_frame_and_word_get_an_answer(model, left, right, word):
    frame = Frame(f"{left} ", f" {right}")
    assert all(fill.score <= 0 for fill in model.fill(Frame(left, right), 3))
    assert len(model.fill(frame, 3)) == 3
    assert all(fill.score <= 0 for fill in model.rank(frame, [word]))


@given(st.data())
def test_the_concordance_counts_what_a_scan_counts(model, corpus, data):
    concordance = model.filler.concordance
    lines = [["", "", *map(key, UNIT.findall(line)), "", ""] for line in corpus.lines("train")]
    line = data.draw(st.sampled_from(lines))
    at = data.draw(st.integers(2, len(line) - 3))
    offsets = data.draw(st.sampled_from([(-1,), (1,), (-2, -1), (-1, 1), (1, 2)]))
    view, cut = data.draw(st.sampled_from([("word", slice(None)), ("beginning", slice(3))]))
    expected = Counter(
        other[i]
        for other in lines
        for i in range(2, len(other) - 2)
        if other[i].isalpha() and all(other[i + o][cut] == line[at + o][cut] for o in offsets)
    )
    around = window(Frame(" ".join(line[:at]), " ".join(line[at + 1 :])))
    (found,) = concordance.search([Pattern(tuple((offset, view) for offset in offsets))], around)
    assert {
        concordance.lexicon.keys[n]: c for n, c in zip(found.classes, found.counts, strict=True)
    } == expected


def test_a_large_corpus_is_sampled_and_its_rare_words_left_out(corpus, monkeypatch):
    whole = Lexicon.read(corpus)
    monkeypatch.setattr(words, "MOST_WORDS", 1000)
    monkeypatch.setattr(words, "MOST_ENTRIES", 50)
    part = Lexicon.read(corpus)
    assert len(part.keys) == 50 + len(words.RESERVED)
    assert len(part.text) < len(whole.text) / 3
    assert part.counts[words.RARE] > 0
    assert np.exp(part.prior).sum() == pytest.approx(1)


def test_a_corpus_without_words_is_refused(tmp_path):
    build_from_documents(parts("a", "a", ["1 2 3", "4 5"]), tmp_path / "c", "zul", clean=False)
    with pytest.raises(UserError, match="no words"):
        counts(str(tmp_path / "c"))


def test_a_blank_inside_a_word_takes_every_word_of_the_corpus_that_fits(model):
    whole = model.fill("Abafana ___ ibhola.", 1000)
    expected = [fill for fill in whole if fill.word.startswith("ba") and fill.word.endswith("e")]
    assert model.fill("Abafana ba___e ibhola.", 1000) == expected != []
    assert model.fill("Baya E___ ngo")[0].word == "EThekwini"


def test_words_are_coined_with_a_warning_when_the_corpus_has_none_that_fit(model, caplog):
    fills = model.fill("Abafana ___ixo ibhola.", 5)
    assert [fill.word[-3:] for fill in fills] == ["ixo"] * 5
    assert dict(model.rank("Abafana ___ ibhola.", dict(fills))) == pytest.approx(dict(fills))
    assert "no word of the form ___ixo" in caplog.text


def test_a_corpus_without_spaces_is_refused(tmp_path):
    build_from_documents(parts("a", "a", ["我们明天早上去学校上课。"]), tmp_path / "c", "zho", clean=False)
    with pytest.raises(UserError, match="no spaces between its words"):
        counts(str(tmp_path / "c"))


def test_a_frame_typed_without_spaces_is_divided_into_the_corpus_s_words(tmp_path):
    clauses = ["我们 明天 去 学校 上课", "他们 昨天 在 公园 散步"] * 20
    lines = [f"{clause} {number} 次 。" for number, clause in enumerate(clauses)]
    build_from_documents(parts("a", "a", lines), tmp_path / "c", "zho", clean=False)
    model = FrameFiller(counts(str(tmp_path / "c")))
    assert model.fill("他们昨天在___散步。") == model.fill("他们 昨天 在 ___ 散步 。")
    assert model.fill("他们昨天在___散步。")[0].word == "公园"
