import bz2
import csv
import gzip
import io
import tarfile
import zipfile

import pytest

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_corpus
from morphlab.data.corpus.walk import read_sources

LEIPZIG = "7\tInja iyagijima.\n8\tIkati lilele.\n"
NCHLT = """\ufeff__________
License: Some licence
URL: http://example.org/licence

Attribute work to: A centre

Attribute work to URL: http://example.org
__________

<fn>one.txt</fn>
Inja iyagijima.
License: leli igama.
<fn>two.txt</fn>
Ikati lilele.
"""
LTF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LCTL_TEXT SYSTEM "ltf.v1.5.dtd">
<LCTL_TEXT><DOC id="D1">
<HEADLINE><SEG><ORIGINAL_TEXT>Inja &amp; ikati</ORIGINAL_TEXT><TOKEN>Inja</TOKEN></SEG></HEADLINE>
<TEXT><P><SEG><TOKEN>Ikati</TOKEN><TOKEN>lilele</TOKEN></SEG></P></TEXT>
</DOC></LCTL_TEXT>"""
WIKI = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><namespaces><namespace key="0"/><namespace key="6">Ifayela</namespace></namespaces></siteinfo>
<page><title>Inja</title><ns>0</ns><revision><text>old</text></revision><revision><text>{{Box|a=b}}
[[Ifayela:Dog.jpg|thumb|A [[dog]]]]
'''Inja''' [[Isilwane|yisilwane]].&lt;ref&gt;A ''book&lt;/ref&gt; Idla [[inyama]].&lt;br&gt;Iyalala.
{|
| cell
|}
[[Category:Dogs]] [[en:Dog]]</text></revision></page>
<page><title>Izinja</title><ns>0</ns><redirect title="Inja"/><revision><text>#R</text></revision></page>
<page><title>Talk:Inja</title><ns>1</ns><revision><text>chat</text></revision></page>
</mediawiki>"""


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(encoded(content))
            archive.addfile(member, io.BytesIO(encoded(content)))
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    """Read a folder of these files: each document as its format, the end of its id and its lines."""

    def read(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(encoded(content))
        return [
            (format, document.id.split("/")[-1], [line.strip() for line in document.lines if line.strip()])
            for format, document in read_sources([tmp_path], tmp_path / "out")
        ]

    return read


def test_a_leipzig_archive_gives_only_its_sentences(read):
    members = {"z/z-words.txt": "1\tinja\t5\n", "z/z-sentences.txt": LEIPZIG, "z/z-meta.txt": "SENTENCES 2"}
    assert read({"z.tar.gz": tarred(members)}) == [
        ("Leipzig", "z-sentences.txt#7", ["Inja iyagijima."]),
        ("Leipzig", "z-sentences.txt#8", ["Ikati lilele."]),
    ]


def test_a_title_above_leipzig_rows_does_not_leave_their_numbers_in(read):
    lines = [lines for *_, lines in read({"z.txt": f"Isihloko\n{LEIPZIG}"})]
    assert lines == [["Isihloko"], ["Inja iyagijima."], ["Ikati lilele."]]


@pytest.mark.parametrize("name", ["zulu.txt", "z-sentences.csv"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_leipzig_rows_saved_by_a_spreadsheet_lose_their_numbers_and_quotes(read, name, delimiter, quoting):
    sentences = ["Inja iyagijima.", "Yebo, baba; ngiyeza.", '"Woza," kusho umama.', "10 izinkomo."]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(enumerate(sentences, 7))
    assert read({name: saved.getvalue().encode("utf-8-sig")}) == [
        ("Leipzig", f"{name}#{number}", [sentence]) for number, sentence in enumerate(sentences, 7)
    ]


def test_a_published_leipzig_sentence_keeps_its_quotation_marks(read):
    assert read({"z.txt": '1\t"Yebo, baba."\n'}) == [("Leipzig", "z.txt#1", ['"Yebo, baba."'])]


def test_prose_that_opens_with_numbers_keeps_them_and_other_tables_are_skipped(read):
    prose = ["1,000 abantu bafikile.", "1994, kwaba nokhetho.", "2,5 amalitha."]
    tables = {"z-words.txt": "1,inja,5\n2,ikati,4\n3,imvu,2\n", "list.csv": "1,inja\n2,ikati\n3,imvu\n"}
    assert read({"a.txt": "\n".join(prose), **tables}) == [("text", "a.txt", prose)]


def test_an_nchlt_archive_gives_the_documents_of_its_clean_corpus(read):
    members = {
        "Info.NCHLT.Corpora.Readme.txt": b"\xe9",
        "zu/1.Source/one.txt": "source",
        "zu/2.Corpora/CORP.NCHLT.zu.CLEAN.2.0.txt": NCHLT,
        "zu/2.Corpora/CORP.NCHLT.zu.RAW.2.0.txt": "raw",
        "zu/3.Lexica/LEX.NCHLT.zu.txt": "inja",
    }
    assert read({"nchlt.zip": zipped(members)}) == [
        ("NCHLT", "CORP.NCHLT.zu.CLEAN.2.0.txt#one.txt", ["Inja iyagijima.", "License: leli igama."]),
        ("NCHLT", "CORP.NCHLT.zu.CLEAN.2.0.txt#two.txt", ["Ikati lilele."]),
    ]


def test_an_ukwabelana_archive_gives_only_its_untagged_sentences(read):
    members = {
        "2010.07.17.ZuluSentencesPOStagged.txt": "inja_n",
        "2010.07.17.ZuluSentencesUntagged.txt": "inja iyagijima\r\r\nikati lilele\r\r\n",
        "Grammar.txt": "w --> n",
    }
    assert [(format, lines) for format, _, lines in read({"u.tar.gz": tarred(members)})] == [
        ("Ukwabelana", ["inja iyagijima"]),
        ("Ukwabelana", ["ikati lilele"]),
    ]


def test_a_lorelei_pack_gives_the_monolingual_text_in_its_nested_zips(read):
    members = {
        "p/data/monolingual_text/zipped/a.ltf.zip": zipped({"ltf/d.ltf.xml": LTF}),
        "p/data/monolingual_text/zipped/a.psm.zip": zipped({"psm/d.psm.xml": "<psm/>"}),
        "p/data/translation/from_zul/eng/ltf/e.ltf.xml": LTF.replace("D1", "English"),
        "p/docs/guide.txt": "guide",
    }
    assert read({"pack.tgz": tarred(members)}) == [("LTF", "d.ltf.xml#D1", ["Inja & ikati", "Ikati lilele"])]


def test_a_wiki_dump_gives_the_prose_of_its_articles(read):
    assert read({"wiki.xml.bz2": bz2.compress(WIKI.encode())}) == [
        ("MediaWiki", "wiki.xml#Inja", ["Inja yisilwane.", "Idla inyama.", "Iyalala."])
    ]


def test_a_folder_gives_a_users_text_beside_an_unpacked_corpus(read):
    files = {
        "a.txt": "\ufeffkunye\r\nkubili\rkuthathu",
        "b.zu.gz": gzip.compress(b"kune"),
        "photo.jpg": b"\xff\xd8\0\0",
        ".git/config": "hidden",
        "z/z-sentences.txt": "1\tkuhlanu",
        "z/z-meta.txt": "SENTENCES 1",
    }
    assert [lines for *_, lines in read(files)] == [["kunye", "kubili", "kuthathu"], ["kune"], ["kuhlanu"]]


def test_a_long_file_comes_in_parts_with_one_id(read):
    documents = read({"a.txt": "inja\n" * 1200})
    assert [(id, len(lines)) for _, id, lines in documents] == [("a.txt", 500)] * 2 + [("a.txt", 200)]


@pytest.mark.parametrize("content", ["Inja iyagijima.\nÇa va.\n", LEIPZIG])
def test_utf16_with_its_mark_reads_as_utf8_does(read, content):
    assert read({"a.txt": content.encode("utf-16")}) == read({"a.txt": content})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "café".encode("cp1252"), "a.txt is not UTF-8"),
        ("a.txt", "inja".encode("utf-16-le"), "a.txt is not UTF-8"),
        ("a.zip", "<html>Not found</html>", "Cannot read a.zip"),
        ("a.tar.gz", tarred({"a.txt": "inja"})[:40], "Cannot read a.tar.gz"),
        ("a.txt.gz", gzip.compress(b"inja")[:-9], "Cannot read a.txt: Compressed file ended"),
        ("a.xml", WIKI[:400], "Cannot read a.xml"),
        ("a.pdf", "%PDF-1.4", "no text in a format"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unreadable_file_is_named(read, name, content, message):
    with pytest.raises(UserError, match=message):
        read({name: content})


@pytest.mark.parametrize(
    ("sample", "format", "sentences", "words"),
    [
        ("zulu/text/ukwabelana.txt", "text", 29_424, 288_106),
        ("formats/ukwabelana", "Ukwabelana", 1000, 7326),
        ("formats/leipzig", "Leipzig", 1000, 21_533),
    ],
)
def test_real_samples_have_their_known_sizes(real_data, tmp_path, sample, format, sentences, words):
    [source] = build_corpus([real_data / sample], tmp_path / "out", clean=False).sources
    assert (source.format, source.sentences, source.words) == (format, sentences, words)


@pytest.mark.parametrize("sample", ["nchlt", "ltf", "mediawiki"])
def test_real_samples_leave_no_markup(real_data, tmp_path, sample):
    found = list(read_sources([real_data / "formats" / sample], tmp_path))
    text = "\n".join(line for _, document in found for line in document.lines)
    assert {format.lower() for format, _ in found} == {sample}
    assert len(text.split()) > 500
    assert [
        mark for mark in ("<fn>", "Attribute work", "<TOKEN", "[[", "{{", "<ref", "thumb|") if mark in text
    ] == []


def test_linked_folders_are_read_once_and_loops_end(tmp_path, write, caplog):
    write("texts/a.txt", "kunye")
    write("elsewhere/b.txt", "kubili")
    links = {"linked": "elsewhere", "twice": "elsewhere", "here": "texts", "up": ".", "broken": "gone"}
    for name, target in links.items():
        (tmp_path / "texts" / name).symlink_to(tmp_path / target)
    found = read_sources([tmp_path / "texts"], tmp_path / "out")
    assert [document.lines for _, document in found] == [["kunye"], ["kubili"]]
    assert "Skipped broken (a broken link)" in caplog.text


@pytest.mark.parametrize("prefix", ["", "field/", "field-"])
@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_a_users_files_are_read_though_named_like_a_leipzig_corpus(kept, name, pack, prefix):
    members = {"sentences.txt": "kunye", "words.txt": "kubili", "sources.txt": "kune", "story.txt": "kuhlanu"}
    archive = pack({prefix + member: text for member, text in members.items()})
    assert kept(name, archive) == sorted(members.values())


def test_a_story_beside_a_published_corpus_is_read(kept):
    members = {"z-sentences.txt": LEIPZIG, "z-words.txt": "1\tinja\t5\n", "story.txt": "Kwasukasukela."}
    assert kept("a.zip", zipped(members)) == ["Ikati lilele.", "Inja iyagijima.", "Kwasukasukela."]


def test_a_link_in_a_zip_is_not_a_sentence(kept):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = 0o120777 << 16
    assert kept("a.zip", zipped({"a.txt": "kunye", link: "a.txt"})) == ["kunye"]
