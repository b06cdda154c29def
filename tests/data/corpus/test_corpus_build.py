import codecs
import json
import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_corpus, build_from_documents
from morphlab.data.corpus.generated_text import sample
from morphlab.data.corpus.holdout import MAX_LINES, choose_validation
from morphlab.data.corpus.language import choose_filter
from morphlab.data.corpus.markup import strip_markup
from morphlab.data.corpus.store import SPLITS, Corpus, Document, Size

ZULU = [
    "Abantwana bayadlala ngaphandle kwendlu ngoba ilanga liyakhanya namhlanje.",
    "Umama upheka ukudla okumnandi ekhishini njalo ntambama.",
    "Uthisha ufundisa izingane ukubhala nokufunda esikoleni sethu.",
    "Ngifuna ukuya edolobheni kusasa ukuze ngithenge izingubo ezintsha.",
]
ENGLISH = "The children are playing outside the house because the sun is shining today."


def invented(count, length=6):
    chance = random.Random(1)
    return [
        " ".join("".join(chance.choices("abdeiklmnou", k=6)) for _ in range(length)) for _ in range(count)
    ]


def everything(corpus):
    return sorted(line for split in SPLITS for line in corpus.lines(split))


@pytest.fixture
def build(tmp_path):
    return lambda lines, **options: build_from_documents(
        [Document("d", "s", lines)], tmp_path / "c", **options
    )


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ('<p class="a">in<b>ja</b><br/>ikati</p>', "inja ikati"),
        ("inja<ref name=a>A book</ref> [[Cat|ikati]] {{stub}}", "inja ikati"),
        ("== Inja &amp; ikati ==", "Inja & ikati"),
        ("bheka https://example.org/a?b=c manje", "bheka manje"),
        ("=========== 12", ""),
        ("kunabantu {{formatnum:90}} lapha", ""),
        ("<i>K<um>ain</i> siya.<br>", "K<um>ain siya."),
        ("a < b futhi c > d, R&D&copy", "a < b futhi c > d, R&D&copy"),
        ("<<Sawubona baba>> ng'ombe می\u200cروم", "<<Sawubona baba>> ng'ombe می\u200cروم"),
    ],
)
def test_markup_goes_and_text_stays(line, left):
    assert strip_markup(line) == left


@pytest.mark.parametrize(
    "line",
    ["K<um>ain siya.", "<Um>alis ka.", "g<in>awa", "<em>alap", "ba<p>a", "ibhalwa <ng> lapha", "a<b>c<d>e"],
)
def test_infixes_and_spellings_in_angle_brackets_are_not_markup(line):
    assert strip_markup(line) == line


MARKUP = [
    "<b>",
    "&lt;",
    "[[a]]",
    "{{a}}",
    "http://a",
    "www.a",
    "WWW.a",
    "'''",
    "\x07",
    "\x9f",
    "\xad",
    "\ufeff",
]


@pytest.mark.parametrize("markup", [*MARKUP, *(4 * rule for rule in "=_*~#|-")])
def test_each_kind_of_markup_is_found_in_a_line_with_no_other(markup):
    assert markup not in strip_markup(f"inja {markup} ikati")


def test_cleaning_counts_what_it_removes(build):
    corpus = build([*ZULU, ZULU[0].upper().replace(".", " !"), ENGLISH, "<hr> <br>"])
    [source] = corpus.sources
    assert (everything(corpus), corpus.lang) == (sorted(ZULU), "zul")
    assert source.removed == {"markup": Size(1, 2), "repeats": Size(1, 9), "other language": Size(1, 13)}
    assert (source.read, source.sentences, source.words) == (Size(7, 54), 4, 30)


def test_lines_that_differ_in_a_digit_or_a_mark_are_not_repeats(build):
    lines = ["ngo 1994", "ngo 1995", "काम", "कम", "ọkọ́", "ọkọ̀"]
    assert everything(build(lines)) == sorted(lines)


def test_lines_that_differ_in_a_glottal_stop_length_or_a_click_are_not_repeats(build):
    lines = [
        "ta'a",
        "ta‘a",
        "taa",
        "ta-a",
        "ta a",
        "ta:a",
        "ta?a",
        "!taa",
        "ǀtaa",
        "t<a>a",
        "tı",
        "ti",
        "ta²",
    ]
    assert everything(build([*lines, "Ta’a!", "“Taa.”"])) == sorted(lines)


def test_a_small_corpus_keeps_a_line_that_the_identifier_gives_to_a_neighbour():
    line = "Abantwana bayadlala phandle kuba ilanga liyakhanya namhlanje."
    language = choose_filter([*ZULU, line], "zul")
    assert (language.own, language.is_foreign(line)) == ({"zu", "xh"}, False)


def test_without_cleaning_everything_stays(build):
    lines = [*ZULU, ZULU[0], ENGLISH, "<hr>"]
    assert everything(build(lines, clean=False)) == sorted(lines)


def test_the_main_language_need_not_be_zulu():
    language = choose_filter([ENGLISH] * 4 + ZULU[:1], None)
    assert (language.lang, language.is_foreign(ENGLISH), language.is_foreign(ZULU[0])) == ("eng", False, True)


@pytest.mark.parametrize("lang", ["zu", "zul"])
def test_a_named_language_wins_over_the_main_one(build, lang):
    assert everything(build([f"{ENGLISH} {n}" for n in range(9)] + ZULU, lang=lang)) == sorted(ZULU)


@pytest.mark.parametrize("lang", [None, "nde", "my_own"])
def test_a_language_that_the_identifier_does_not_know_is_kept(build, lang):
    lines = [codecs.encode(line, "rot13") for line in ZULU] + invented(50) + ZULU
    corpus = build(lines, lang=lang)
    assert (everything(corpus), corpus.lang) == (sorted(lines), lang or "und")


def test_short_documents_are_held_out_whole(tmp_path):
    lines = invented(1000)
    documents = [Document(str(n), "s", lines[n::200]) for n in range(200)]
    corpus = build_from_documents(documents, tmp_path / "c")
    held_out = list(corpus.documents("validation"))
    assert len(held_out) == 2
    assert sorted([*held_out, *corpus.documents("train")], key=lambda d: int(d.id)) == documents


def test_copies_are_held_out_together_without_cleaning(build):
    lines = invented(500)
    corpus = build(lines + [f"{line.upper()}, 1!" for line in lines], clean=False)
    train, validation = ({line.lower().strip(", 1!") for line in corpus.lines(split)} for split in SPLITS)
    assert validation and not validation & train


def test_a_line_inside_another_is_not_held_out(build):
    *lines, a, b = invented(42)
    corpus = build([*lines, *(f"futhi {line} manje" for line in lines), a, b])
    assert list(corpus.lines("validation")) in ([a], [b], [a, b])


def test_validation_is_capped():
    documents = [Document("d", "s", invented(2 * MAX_LINES + 1000, length=2))]
    assert len(choose_validation(lambda: documents, total=10**7)) == MAX_LINES


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=10).map(" ".join), min_size=1))
def test_validation_never_leaks(lines):
    chosen = choose_validation(lambda: [Document("d", "s", lines)], len(lines))
    train = [line for position, line in enumerate(lines) if position not in chosen]
    for held_out in (lines[position] for position in chosen):
        for short, long in (sorted([held_out, line], key=len) for line in train):
            runs = [short[start : start + 15] for start in range(0, max(1, len(short) - 14), 2)]
            assert short != long
            assert len(short) < 7 or not any(run in long for run in runs)


def test_hashes_follow_the_content(build, tmp_path):
    corpus = build(ZULU)
    assert Corpus.open(shutil.copytree(corpus.path, tmp_path / "copy")).hashes == corpus.hashes
    train = corpus.path / "train.jsonl"
    train.write_bytes(train.read_bytes().replace(b"ng", b"gn"))
    assert Corpus.open(corpus.path).hashes["train"] != corpus.hashes["train"]


def test_only_a_whole_corpus_of_this_version_opens(build, tmp_path):
    corpus = build(ZULU)
    manifest = corpus.path / "corpus.json"
    for path in (tmp_path, tmp_path / "missing", manifest):
        with pytest.raises(UserError, match="morphlab corpus"):
            Corpus.open(path)
    (corpus.path / "train.jsonl").unlink()
    with pytest.raises(UserError, match="damaged"):
        Corpus.open(corpus.path)
    manifest.write_text(json.dumps({"format": "morphlab-corpus", "version": 99}))
    with pytest.raises(UserError, match="version 99"):
        Corpus.open(corpus.path)


@pytest.mark.parametrize("is_corpus", [False, True])
def test_a_users_file_in_the_output_folder_is_never_deleted(build, tmp_path, is_corpus):
    build(ZULU) if is_corpus else (tmp_path / "c").mkdir()
    (tmp_path / "c/notes.txt").write_text("mine")
    with pytest.raises(UserError, match="--out"):
        build(ZULU)
    assert (tmp_path / "c/notes.txt").read_text() == "mine"


def test_a_failed_build_leaves_the_earlier_corpus(build, tmp_path):
    earlier = build(ZULU)
    (tmp_path / "bad.txt").write_bytes(b"inja\n" * 5000 + b"\xff")
    with pytest.raises(UserError, match="UTF-8"):
        build_corpus([tmp_path / "bad.txt"], earlier.path)
    assert Corpus.open(earlier.path) == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.txt", "c"]


def test_the_sample_corpus_never_changes():
    assert sample("zul", 2000).hashes == {
        "train": "5fc57197de9a20e5efc6323938ae3ba0c3b92c96d2546f26133ee1686e56cdc1",
        "validation": "93a18a5972e6c6487241c3edf2d214fe1fc93164040db38a56d4fe942315eb53",
    }
