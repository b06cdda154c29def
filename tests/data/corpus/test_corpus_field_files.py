import pytest

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_corpus

SENTENCES = ["Abafana badlala ibhola.", "Yebo, «baba»!"]
FLEX = """<?xml version="1.0" encoding="utf-8"?>
<document><interlinear-text><item type="title" lang="en">Football</item><paragraphs><paragraph><phrases>
<phrase><item type="txt" lang="zu"><run>Abafana</run> badlala ibhola.</item>
  <item type="gls" lang="en">The boys play ball.</item></phrase>
<phrase><item type="segnum" lang="en">2</item><words>
  <word><item type="txt" lang="zu">Yebo</item><item type="txt" lang="zu-fonipa">jɛɓo</item></word>
  <word><item type="punct" lang="zu">, «</item></word>
  <word><morphemes><morph><item type="txt">ba-</item></morph><morph><item type="txt">ba</item></morph>
    </morphemes><item type="gls" lang="en">father</item></word>
  <word><item type="punct" lang="zu">»!</item></word>
</words></phrase></phrases></paragraph></paragraphs></interlinear-text></document>"""
LIFT = """<lift version="0.13"><entry id="dlala"><lexical-unit>
<form lang="zu"><text>dlala</text></form><form lang="zu-Zxxx-x-audio"><text>dlala.wav</text></form>
</lexical-unit><sense><gloss lang="en"><text>play</text></gloss><example>
<form lang="zu-Zxxx-x-audio"><text>boys.wav</text></form><form lang="zu-fonipa"><text>aɓafana</text></form>
<form lang="zu"><text>Abafana <span class="Strong">badlala</span> ibhola.</text></form>
<translation><form lang="en"><text>The boys play ball.</text></form></translation></example>
<subsense><example><form lang="en"><text>Yes, father!</text></form>
<form lang="zu-x-old"><text>Yebo, «baba»!</text></form></example></subsense></sense></entry></lift>"""
INTERLINEAR = r"""\_sh v3.0  400  Text

\ref 1
\tx Abafana  badlala
\mb aba-fana ba-dlal-a
\ge 2-boy    2-play-FV

\tx ibhola.
\ge ball
\ft The boys
play ball.

\ref 2
\tx Yebo, «baba»!
\ft Yes, father!
"""
DICTIONARY = r"""\lx dlala
\t low tone
\1s ngidlala
\xv Abafana |fv{badlala}
ibhola.
\xe The boys play ball.
\xv Yebo, «baba»!
\2s udlala
"""


def token(id, form, misc="_"):
    return "\t".join([id, form, *"_______", misc]) + "\n"


GLUED = "SpaceAfter=No"
FIRST = token("1", "Abafana") + token("2", "badlala") + token("3", "ibhola", GLUED) + token("4", ".")
SECOND = (
    token("1-2", "Yebo", GLUED)
    + token("1", "Ye")
    + token("2", "bo")
    + token("2.1", "unsaid")
    + token("3", ",")
    + token("4", "«baba»!")
)
FILES = {
    "text.flextext": FLEX,
    "text.xml": FLEX,
    "lexicon.lift": LIFT,
    "text.sfm": INTERLINEAR,
    "text.txt": INTERLINEAR.replace("\n", "\r\n"),
    "short-markers.db": INTERLINEAR.replace(r"\tx", r"\t"),
    "t-translates.txt": INTERLINEAR.replace(r"\ft", r"\t"),
    "from-elan.txt": INTERLINEAR.replace(r"\tx", r"\tx@A").replace(r"\mb", r"\mb@A"),
    "dictionary.txt": DICTIONARY,
    "comments.conllu": f"# text = {SENTENCES[0]}\n# text_en = Boys\n{token('1', 'x')}\n{SECOND}",
    "tokens.txt": f"{FIRST}\n{SECOND}\n",
    "no-blank-lines.conllu": FIRST + SECOND,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", FILES)
def test_only_the_vernacular_sentences_are_read(kept, name, encoding):
    assert kept(name, FILES[name].encode(encoding)) == SENTENCES


ELAN = '<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT><TIER/></ANNOTATION_DOCUMENT>'
REFUSED = [
    ("a.eaf", ELAN, "ELAN"),
    ("a.txt", ELAN, "ELAN"),
    ("a.txt", "tx\tA\t00:00:01.000\t00:00:02.000\tYebo\n", "timed annotations"),
    ("a.fwdata", '<?xml version="1.0"?><languageproject/>', "a FLEx project"),
    ("a.exb", '<?xml version="1.0"?><basic-transcription/>', "EXMARaLDA"),
    ("a.TextGrid", 'File type = "ooTextFile"\n', "Praat"),
    ("a.cha", "@UTF8\n@Begin\n", "CHAT"),
    ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nYebo\n", "subtitles"),
    ("a.sfm", "\\id MAT\n\\c 1\n\\v 1 Yebo\n", "USFM"),
    ("a.txt", "<TEI><text/></TEI>", "TEI"),
    ("a.txt", '<?xml version="1.0"?><notes/>', "XML"),
    ("a.txt", "{\\rtf1 Yebo}", "RTF"),
    ("a.docx", "PK\3\4\0", "word processor"),
    ("a.7z", "7z\0", "Unpack it"),
    ("a.sfm", "\\lx inja\n\\ge dog\n", "Toolbox with no"),
    ("a.lift", "<lift><entry/></lift>", "LIFT with no examples"),
    ("a.lift", '<?xml version="1.0" encoding="ansi-x"?><lift/>', "unknown encoding"),
    ("a.conllu", f"{FIRST}5\tYebo\n", "line 5 does not have CoNLL-U's ten columns"),
]


@pytest.mark.parametrize(("name", "content", "message"), REFUSED, ids=[row[2] for row in REFUSED])
def test_a_file_that_is_not_read_is_refused_by_its_format(kept, name, content, message):
    with pytest.raises(UserError, match=message):
        kept(name, content)


def test_beside_text_it_is_skipped_by_its_format(tmp_path, write, caplog):
    write("texts/a.eaf", ELAN)
    write("texts/b.sfm", INTERLINEAR)
    [source] = build_corpus([tmp_path / "texts"], tmp_path / "out").sources
    assert (source.format, source.sentences) == ("Toolbox", 2)
    assert "Skipped a.eaf (ELAN)" in caplog.text


@pytest.mark.parametrize(
    ("name", "read"), [("apalai.flextext", 61), ("apalai.lift", 5), ("nahuatl.conllu", 400)]
)
def test_real_field_files_lose_only_repeats(real_data, tmp_path, name, read):
    [source] = build_corpus([real_data / "field" / name], tmp_path / "out").sources
    assert source.read.sentences == read
    assert source.removed.keys() <= {"repeats"}
