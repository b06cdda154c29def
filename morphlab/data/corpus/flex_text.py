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
        headword = _spellings(entry.find("lexical-unit"))
        yield Text(entry.get("id", ""), [_example(example, headword) for example in entry.iter("example")])


def _spellings(element: Element | None) -> dict[str, str]:
    """An element's text in each writing system. FLEx files the name of a recording as one of them."""
    forms = [] if element is None else element.findall("form")
    texts = {form.get("lang", ""): _content(form.find("text")) for form in forms}
    return {system: text for system, text in texts.items() if text and not system.endswith("-audio")}


def _example(example: Element, headword: dict[str, str]) -> str:
    """The example in the headword's first writing system, or else in another of the same language."""
    spellings = _spellings(example)
    languages = {system.partition("-")[0] for system in headword or spellings}
    related = [system for system in spellings if system.partition("-")[0] in languages]
    return next((spellings[system] for system in [*headword, *related] if system in spellings), "")


def _item(element: Element, kind: str) -> str:
    return _content(element.find(f"item[@type='{kind}']"))


def _content(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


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
