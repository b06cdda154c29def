import csv
import io

import pytest

from morphlab.core.errors import UserError

SENTENCES = ["Inja iyagijima.", "Ikati lilele, baba; woza.", "Umama uyapheka.", "Yebo."]


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "ids",
    [
        "998|999|1,000|1,001",
        "1,000|1,001|1,002|1,003",
        "999|1.000|1.001|1.002",
        "999|1\xa0000|1\u202f001|1 002",
        "999|1'000|1'001|1'002",
        "7.0|8.0|9.0|10.0",
        "9.98E+02|9.99E+02|1.00E+03|1.00E+03",
    ],
)
def test_ids_go_however_a_spreadsheet_wrote_them(kept, ids, delimiter):
    rows = zip(ids.split("|"), SENTENCES, strict=True)
    assert kept("z-sentences.txt", saved(rows, delimiter=delimiter)) == sorted(SENTENCES)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "reference", ["{}|{}", "{}:{}", "Gen {}:{}", "1 Kings|{}|{}", "40|{}|{}", "Song of Songs {}:{}"]
)
def test_verses_lose_their_references(kept, reference, delimiter, quoting):
    places = [(1, 1), (1, 2), (2, 1), (2, 2)]
    rows = [[*reference.format(*at).split("|"), verse] for at, verse in zip(places, SENTENCES, strict=True)]
    assert kept("verses.txt", saved(rows, delimiter=delimiter, quoting=quoting)) == sorted(SENTENCES)


@pytest.mark.parametrize("label", ["s{}", "Hymn {}", "GEN.1.{}", "{}a)", "{}."])
def test_labels_before_a_tab_go(kept, label):
    text = "".join(f"{label.format(n)}\t{sentence}\n" for n, sentence in enumerate(SENTENCES, 1))
    assert kept("a.txt", text) == sorted(SENTENCES)


def test_headings_empty_columns_and_damaged_ids_are_not_text(kept):
    rows = [("id", "sentence"), *zip([1, 2, "#REF!", 4], SENTENCES, strict=True)]
    assert kept("a.tsv", saved([[*row, "", ""] for row in rows], delimiter="\t")) == sorted(SENTENCES)


@pytest.mark.parametrize(
    "row",
    [
        "{n}\tInja iyagijima.\tThe dog runs.",
        "{n},Inja iyagijima.,2017,news",
        "Inja iyagijima.\tThe dog runs.",
        "hamba\tV;PST\twahamba",
        "inja\tNOUN",
        "{n}\tinja\t5\ta\tb\tc\td",
    ],
)
def test_a_table_with_other_columns_is_refused(kept, row):
    with pytest.raises(UserError, match=r"a\.txt \(a table\)"):
        kept("a.txt", "\n".join(row.format(n=n) for n in range(1, 5)))


@pytest.mark.parametrize("start", ["\t", "A:\t", "Isahluko {}, "])
def test_indents_speakers_and_numbers_in_prose_make_no_table(kept, start):
    lines = [start.format(n) + sentence for n, sentence in enumerate(SENTENCES)]
    assert kept("a.txt", "\n".join(lines)) == sorted(" ".join(line.split()) for line in lines)
