import gzip
import tracemalloc
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlab.core.errors import UserError
from morphlab.data.frames.bitext import bitext
from morphlab.data.frames.drawing import blank, words
from morphlab.data.frames.frame import MAX_FRAME, Frame, match_key, tidy
from morphlab.data.frames.frame_files import read_frames, read_words
from morphlab.data.frames.sets import fixed
from morphlab.data.tables import write_sheet

FRAMES = [Frame("Yebo, umfana ", " ibhola.", "ukhahlela"), Frame("", " bafunda incwadi.", "Abafana")]
ROWS = [[frame.sentence("___"), frame.answer] for frame in FRAMES]


def saved(folder, name, text):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


@pytest.mark.parametrize("mark", ["___", "________", "<mask>", "[MASK]"])
def test_every_kind_of_blank_gives_the_same_frame(mark):
    assert Frame.parse(f" Umfana  {mark} ibhola.\n") == Frame("Umfana ", " ibhola.")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("Umfana udlala.", "no blank"), ("___ udlala <mask>.", "2 blanks"), ("_" * (MAX_FRAME + 1), "limit")],
    ids=["none", "two", "long"],
)
def test_a_frame_needs_exactly_one_blank(text, complaint):
    with pytest.raises(UserError, match=complaint):
        Frame.parse(text)


def test_words_match_in_any_case_and_unicode_form_but_accents_count():
    assert match_key("Cafe\u0301") == match_key("café") != match_key("cafe")
    assert match_key("l’Été") == match_key("l'été")


@given(st.text("abé\u0301ש 19-'.,_\t"), st.integers())
def test_a_drawn_frame_restores_its_sentence_and_reads_back(sentence, seed):
    if frame := blank(sentence, words, Random(seed)):
        assert frame.sentence(frame.answer) == tidy(sentence)
        assert Frame.parse(frame.sentence(), frame.answer) == frame


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.tsv", "{0}\t{1}\n{2}\t{3}\n"),
        ("windows.txt", "\ufeff{0}\t{1}\r\n\r\n{2} \t {3}\r\n"),
        ("reversed.tsv", "{1}\t{0}\n{3}\t{2}\n"),
        ("numbered.tsv", "# set A\n1.\t{0}\t{1}\n2.\t{2}\t{3}\n"),
        ("titled.tsv", "Session 3\nAnswer\tGloss\tFrame\n{1}\tkick\t{0}\n{3}\tboys\t{2}\n"),
        ("commas.csv", 'frame,answer\n"{0}",{1}\n{2},{3}\n'),
        ("semicolons.csv", "{0};{1}\n{2};{3}\n"),
    ],
)
def test_frames_read_the_same_however_they_were_saved(tmp_path, name, text):
    assert read_frames(saved(tmp_path, name, text.format(*ROWS[0], *ROWS[1])), answers=True) == FRAMES


def test_frames_and_words_are_read_from_a_workbook(tmp_path):
    write_sheet(tmp_path / "sheet.xlsx", ["sentence", "word"], ROWS)
    assert read_frames(tmp_path / "sheet.xlsx", answers=True) == FRAMES
    assert read_words(tmp_path / "sheet.xlsx") == ["ukhahlela", "Abafana"]


def test_commas_are_text_in_a_list_of_frames(tmp_path):
    frames = read_frames(saved(tmp_path, "a.txt", "Yebo, ___ udlala.\n___ udlala, baba\n"), answers=False)
    assert [frame.sentence() for frame in frames] == ["Yebo, <mask> udlala.", "<mask> udlala, baba"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a ___\tb\nno gap\tc\n", "line 2: The frame has no blank"),
        ("a ___\tb\n___ ___\tc\n", "line 2: The frame has 2 blanks"),
        ("a ___\tb\nc ___\n", "line 2: The frame needs its answer"),
        ("\n", "holds no frames"),
    ],
)
def test_a_bad_frame_is_named_by_its_line(tmp_path, text, complaint):
    with pytest.raises(UserError, match=complaint):
        read_frames(saved(tmp_path, "frames.tsv", text), answers=True)


def test_a_word_list_keeps_words_that_look_like_headings_or_missing_values(tmp_path):
    assert read_words(saved(tmp_path, "a.txt", "word\nnan\n\n NA \n")) == ["word", "nan", "NA"]
    assert read_words(saved(tmp_path, "b.csv", "gloss,form\nkick,ukhahlela\n")) == ["ukhahlela"]
    with pytest.raises(UserError, match=r"line 1.*one on each line"):
        read_words(saved(tmp_path, "c.txt", "ukhahlela, ufunda\n"))


def test_a_folder_gives_the_language_s_splits_and_a_subset_is_always_the_same(tmp_path):
    for split in ("dev", "test"):
        saved(tmp_path, f"zul.{split}.tsv", "".join(f"{split} {n} ___\tword\n" for n in range(30)))
    some = fixed(tmp_path, "zul", n=5).splits
    assert {split: len(frames) for split, frames in some.items()} == {"dev": 5, "test": 5}
    assert fixed(tmp_path / "zul.dev.tsv", "zul", n=5).splits == {"dev": some["dev"]}
    with pytest.raises(UserError, match="Set lang=zul"):
        fixed(tmp_path / "zul.dev.tsv", "eng")


def pairs(count):
    return [(f"The boy {n} kicks.", f"Umfana {n} ukhahlela.") for n in range(count)]


def nllb(folder, count):
    rows = (f"{english}\t{zulu}\t1.06\t1.0\t1.0\tcc\t_\tcc\t_\n" for english, zulu in pairs(count))
    return saved(folder, "eng_Latn-zul_Latn.gz", gzip.compress("".join(rows).encode()))


def drawn(path, lang, seed=0, n=10, **options):
    return bitext(str(path), lang, seed, n, **options).splits["test"]


def test_both_languages_get_the_same_sentence_pairs_and_the_seed_chooses_them(tmp_path):
    table = nllb(tmp_path, 200)
    english, zulu = ([f.sentence(f.answer) for f in drawn(table, lang)] for lang in ("eng", "zul"))
    assert len(set(zip(english, zulu, strict=True)) & set(pairs(200))) == 10
    assert drawn(table, "zul") == drawn(table, "zul") != drawn(table, "zul", seed=1)


@pytest.mark.parametrize("path", [".", "NLLB.en-zu", "NLLB.en-zu.en", "NLLB.en-zu.zu"])
def test_line_aligned_files_give_the_frames_of_the_table(tmp_path, path):
    (folder := tmp_path / "moses").mkdir()
    for code, side in zip(("en", "zu"), zip(*pairs(200), strict=True), strict=True):
        saved(folder, f"NLLB.en-zu.{code}", "\r\n".join(side))
    assert drawn(folder / path, "zul") == drawn(nllb(tmp_path, 200), "zul")


def test_a_table_is_sampled_throughout_without_being_held_in_memory(tmp_path):
    table = nllb(tmp_path, 30_000)
    drawn(table, "zul", column=2, n=1)  # imports and caches are not the stream's memory
    tracemalloc.start()
    frames = drawn(table, "zul", column=2, n=60)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert {int(frame.sentence().split()[1]) // 10_000 for frame in frames} == {0, 1, 2}


def test_the_paper_s_unit_blanks_parts_of_words(tmp_path, tiny_roberta):
    table = nllb(tmp_path, 40)
    assert {frame.answer for frame in drawn(table, "zul", n=40)} == {"Umfana", "ukhahlela"}
    frames = drawn(table, "zul", n=40, tokenizer=str(tiny_roberta))
    assert [frame.sentence(frame.answer) for frame in frames] == [zulu for _, zulu in pairs(40)]
    assert all(frame.answer.isalpha() for frame in frames)
    assert any(frame.left[-1:].isalpha() for frame in frames)


def test_parallel_text_that_cannot_be_read_is_explained(tmp_path):
    table = nllb(tmp_path, 500)
    with pytest.raises(UserError, match="no text in lang=xho"):
        drawn(table, "xho")
    with pytest.raises(UserError, match="line 1: There is no column 12"):
        drawn(table, "zul", column=12)
    with pytest.raises(UserError, match="line endings"):
        drawn(saved(tmp_path, "MAC.TXT", "Umfana udlala.\rAbafana badlala.\r"), "zul")
    table.write_bytes(table.read_bytes()[:-50])
    with pytest.raises(UserError, match="cut short"):
        drawn(table, "zul")


def test_ccmatrix_has_its_score_first_and_swahili_has_two_codes(tmp_path):
    rows = [f"{english}\t{other}\n" for english, other in pairs(20)]
    plain = saved(tmp_path, "eng_Latn-swh_Latn.gz", gzip.compress("".join(rows).encode()))
    scored = saved(tmp_path, "en-sw.bitextf.tsv.gz", gzip.compress("1.2\t".join(["", *rows]).encode()))
    for lang, word in (("eng", "kicks"), ("swa", "ukhahlela")):
        assert drawn(scored, lang) == drawn(plain, lang)
        assert all(word in frame.sentence(frame.answer) for frame in drawn(scored, lang))


def test_text_without_spaces_is_not_blanked_by_the_clause(tmp_path):
    with pytest.raises(UserError, match="no spaces between its words"):
        drawn(saved(tmp_path, "a.txt", "我们明天早上去学校上课。\n"), "zho")
    (frame,) = drawn(saved(tmp_path, "b.txt", "我们 明天 上课。\n"), "zho")
    assert frame.answer in ("我们", "明天", "上课")


def test_numbers_typed_before_every_row_are_not_text(tmp_path):
    assert read_words(saved(tmp_path, "a.txt", "1. udlala\n2. ufunda\n")) == ["udlala", "ufunda"]
    numbered = read_frames(saved(tmp_path, "b.txt", "(1) Umfana ___.\n(2) ___ udlala.\n"), answers=False)
    assert numbered == [Frame("Umfana ", "."), Frame("", " udlala.")]
    dated = read_frames(saved(tmp_path, "c.txt", "1. Mai ist ___.\nEr ___.\n"), answers=False)
    assert dated[0].left == "1. Mai ist "


def test_all_bad_rows_are_named_up_to_a_limit(tmp_path):
    with pytest.raises(UserError, match=r"(?s)line 2: .*line 21: [^\n]*\nThere are 5 more"):
        read_frames(saved(tmp_path, "a.txt", "a ___\n" + "no gap\n" * 25), answers=False)


@pytest.mark.parametrize(
    ("answers", "hidden"),
    [("bamba dlala funda", "bamba dlala funda"), ("babamba badlala funda", "bamba dlala funda")],
    ids=["parts", "whole words"],
)
def test_an_answer_that_has_the_affixes_is_read_as_most_of_the_file_is(answers, hidden, tmp_path):
    file = saved(tmp_path, "a.tsv", "".join(f"Abafana ba___.\t{answer}\n" for answer in answers.split()))
    assert [frame.answer for frame in read_frames(file, answers=True)] == hidden.split()


@pytest.mark.parametrize("lost", [True, "#N/A", "#NAME?"])
def test_a_cell_that_a_spreadsheet_has_damaged_is_no_word(lost, tmp_path):
    for name, rows in {"words": [["udlala"], [lost]], "frames": [["a ___", "b"], ["c ___", lost]]}.items():
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / f"{name}.xlsx")
    with pytest.raises(UserError, match=r"line 2: .*spreadsheet"):
        read_words(tmp_path / "words.xlsx")
    with pytest.raises(UserError, match=r"line 2: .*spreadsheet"):
        read_frames(tmp_path / "frames.xlsx", answers=True)


def test_a_header_may_open_with_a_number_sign(tmp_path):
    assert read_words(saved(tmp_path, "a.tsv", "#\tgloss\tword\n1\tplays\tudlala\n")) == ["udlala"]


def test_a_row_of_marks_alone_is_no_word(tmp_path):
    with pytest.raises(UserError, match=r"(?s)line 1: '```' is not a word.*line 3: '\?'"):
        read_words(saved(tmp_path, "a.txt", "```\nudlala\n?\n"))
