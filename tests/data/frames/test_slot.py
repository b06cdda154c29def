import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.data.frames.frame import Frame
from morphlab.data.frames.scripts import closed_up, divided, is_undivided
from morphlab.data.frames.slot import Slot, outline


def slot(text):
    return Slot.of(Frame.parse(text))


@pytest.mark.parametrize(
    ("text", "whole", "form"),
    [
        ("Intombi i___ile, baba.", "Intombi ___, baba.", "i___ile"),
        ("Sebe e-___ namuhla", "Sebe ___ namuhla", "e-___"),
        ("de l’___ froide", "de ___ froide", "l’___"),
        ("a well-known-___-like", "a ___", "well-known-___-like"),
        ("Uthi 'u___'.", "Uthi '___'.", "u___"),
        ("the ___'s hat", "the ___ hat", "___'s"),
        ("Ó ọ̀___\u0301 ni", "Ó ___ ni", "ọ̀___\u0301"),
        ("वह ___ता है", "वह ___ है", "___ता"),
        ("나는 ___를 본다", "나는 ___ 본다", "___를"),
    ],
)
def test_letters_that_touch_the_blank_belong_to_its_word(text, whole, form):
    assert (slot(text).frame, slot(text).around("___")) == (Frame.parse(whole), form)


@pytest.mark.parametrize(
    "text",
    [
        "a ___ b",
        "say '___' now",
        "wait--___--go",
        "a 20-___ bus",
        "___-1990",
        "我们在\uff3f\uff3f\uff3f吃饭。",
        "猫が___を食べた",
        "ฉันกิน___ทุกวัน",
        "我用iPad___照片",
    ],
)
def test_other_neighbours_leave_the_frame_as_it_is(text):
    assert slot(text) == Slot(Frame.parse(text))


@pytest.mark.parametrize(
    ("text", "word", "fitted"),
    [
        ("U___", "udlala", "Udlala"),
        ("u___", "UThemba", "uThemba"),
        ("I___", "ışık", "Işık"),
        ("İ___", "ileri", "İleri"),
        ("l’___", "l'eau", "l’eau"),
        ("___\u0301", "café", "café"),
        ("___é", "cafe\u0301", "café"),
        ("क___", "किताब", "किताब"),
        ("u___", "badlala", None),
        ("u___", "u", None),
        ("ba___ala", "bala", None),
        ("e___", "été", None),
        ("___e", "café", None),
        ("ẹ___", "ẹ\u0301ja", None),
        ("가___", "각도", None),
    ],
)
def test_a_word_fits_by_its_letters_and_takes_the_frame_s_spelling(text, word, fitted):
    assert slot(text).fit(word) == fitted
    assert slot(text).fitting([word], [outline(word)]) == [0] * bool(fitted)


@given(st.text("aBé -'.", max_size=6), st.text("aBé", min_size=1), st.text("aBé -'.", max_size=6))
def test_the_whole_word_makes_the_same_sentence_as_its_middle(left, middle, right):
    found = Slot.of(Frame(left, right))
    assert found.frame.sentence(found.fit(found.around(middle))) == left + middle + right


def test_coining_replaces_at_most_as_many_letters_as_the_affix_has():
    assert slot("___ile").coin("bafunda") == ["bafundaile", "bafundile", "bafunile", "bafuile"]


def test_only_scripts_without_spaces_are_closed_up_or_undivided():
    assert closed_up("東 京 and 大 阪 서울 시") == "東京and大阪서울 시"
    assert is_undivided(["我们明天早上去学校上课", "好"])
    assert not is_undivided(["我们", "明天", "ngiyabathanda"])


def test_a_run_without_spaces_is_cut_into_the_longest_known_words():
    assert list(divided("我们用iPad看电视剧", {"我们", "电视", "电视剧"})) == [
        "我们",
        "用",
        "iPad",
        "看",
        "电视剧",
    ]
    assert list(divided("ฉันกินข้าว", {"ฉัน", "กิน", "ข้าว"})) == ["ฉัน", "กิน", "ข้าว"]


@pytest.mark.parametrize("mark", "\u200b\u200f\u2060\ufeff\xad")
def test_an_invisible_character_does_not_part_an_affix_from_its_blank(mark):
    assert slot(f"Umfana{mark} u{mark}___{mark}ile.") == slot("Umfana u___ile.")


def test_joiners_and_the_word_divider_of_khmer_stay():
    assert slot("می\u200c___").beginning == "می\u200c"
    assert Frame.parse("ខ្ញុំ\u200b___").left == "ខ្ញុំ\u200b"
