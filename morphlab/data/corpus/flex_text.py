"""Reading the vernacular sentences of FLEx's exports: interlinear texts, and a LIFT lexicon's examples."""

import io
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from morphlab.data.corpus.texts import Text, read_elements


def read_flextext(stream: io.BufferedReader) -> Iterator[Text]:
    """Each interlinear text, a phrase a line, in the first of its writing systems."""
    for number, text in enumerate(read_elements(stream, "interlinear-text"), 1):
        phrases = text.iterfind(".//phrases/*")  # some versions of FLEx call a phrase `word`
        yield Text(_item(text, "title") or str(number), [_sentence(phrase) for phrase in phrases])


def read_lift(stream: io.BufferedReader) -> Iterator[Text]:
    """Each entry's examples, in the language of its headword."""
    for entry in read_elements(stream, "entry"):
        vernacular = {_language(form) for form in entry.iterfind("lexical-unit/form")}
        examples = []
        for example in entry.iter("example"):
            forms = [form for form in example.iterfind("form") if _language(form) in vernacular]
            examples += ["".join(text.itertext()) for form in forms[:1] for text in form.iterfind("text")]
        yield Text(entry.get("id", ""), examples)


def _language(form: Element) -> str:
    """The language of a form, without its script or variant. A recording's file name has none."""
    code = form.get("lang", "")
    return code if code.endswith("-audio") else code.partition("-")[0]


def _item(element: Element, kind: str) -> str:
    return element.findtext(f"item[@type='{kind}']", "").strip()


def _sentence(phrase: Element) -> str:
    """The phrase's own text, or else its words and punctuation."""
    if written := _item(phrase, "txt"):
        return written
    words = phrase.findall("words/word")
    pieces, space, in_quotes = [], "", False
    for position, word in enumerate(words, 1):
        marks = _item(word, "punct")
        if not marks or any(map(str.isalnum, marks)):  # FLEx files numbers under punctuation
            pieces.append(space + (marks or _spelling(word)))
            space = " "
            continue
        for mark in marks.replace(" ", ""):
            category = unicodedata.category(mark)
            opens = category in ("Ps", "Pi") or mark in "¿¡"
            if mark == '"':
                in_quotes = opens = not in_quotes and position < len(words)
            pieces.append(space + mark if opens or category == "Pd" else mark)
            space = "" if opens else " "
    return "".join(pieces)


def _spelling(word: Element) -> str:
    return _item(word, "txt") or "".join(_item(morph, "txt").strip("-=") for morph in word.iter("morph"))
