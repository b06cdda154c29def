from xml.sax.saxutils import escape

import pytest

from morphlab.data.corpus.store import Corpus

WHOLE = "The mill stands by the weir."


def dump(text):
    return f"<mediawiki><page><revision><text>{escape(text)}</text></revision></page></mediawiki>"


@pytest.mark.parametrize("clean", [True, False])
@pytest.mark.parametrize(
    "sentence",
    [
        "It has {{formatnum:90}} stones.",
        "{{lang|fr|Le Moulin}} is its name.",
        "It is known as [[Mill|{{lang|fr|Moulin}}]].",
        "Its area is <math>r^2</math> acres.",
        "It was [[built long ago.",
    ],
)
def test_a_sentence_with_a_hole_is_removed_and_counted(kept, tmp_path, sentence, clean):
    assert kept("wiki.xml", dump(f"{WHOLE} {sentence}"), clean=clean) == [WHOLE]
    assert Corpus.open(tmp_path / "out").sources[0].removed["markup"].sentences == 1


@pytest.mark.parametrize(
    "page",
    [
        "{{Infobox mill|name=Old}}\n%s",
        "%s{{citation needed}}",
        "%s<ref>{{cite book|title=Mills}}</ref>",
        "%s\n::{| class=wikitable\n|-\n| north wheel || oak\n|}",
        "%s\n{| class=wikitable\n! wheel !! wood\n|-\n| north wheel || oak",
        "{{Infobox mill\n| name = Old Mill\n| wheels = two\n%s",
        "{{Infobox mill |\nname = Old Mill |\nwheels = two\n%s",
    ],
)
def test_boxes_tables_and_footnotes_leave_the_prose_and_no_syntax(kept, page):
    assert kept("wiki.xml", dump(page % WHOLE)) == [WHOLE]
