"""FLEx's interlinear texts. A word's stem is its lemma, and its category and affix glosses its tags."""

import re
import sys
from collections.abc import Iterator
from typing import Any

from morphlab.core.errors import UserError
from morphlab.data.morphology.formats.conllu import cased_like
from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.rows import Row

STEMS = ("root", "stem", "bound root", "bound stem", "phrase", "particle")


def read_flex(document: Document) -> Iterator[Entry] | None:
    return (
        _entries(document)
        if document.start.startswith("<") and "<interlinear-text" in document.start
        else None
    )


def _entries(document: Document) -> Iterator[Entry]:
    from lxml import etree

    seen = set()
    try:
        source = sys.stdin.buffer if str(document.path) == "-" else str(document.path)
        for _, word in etree.iterparse(source, tag="word", resolve_entities=False):
            if (entry := _entry(word)) and (entry.row, entry.homonym) not in seen:
                seen.add((entry.row, entry.homonym))
                yield entry
            if word.find("words") is None:  # some exports call a phrase a word too
                word.clear()
    except etree.XMLSyntaxError as error:
        raise UserError(f"{document.path} is a damaged FLEx export: {error.msg}. Export it again.") from None
    if not seen:
        raise UserError(
            f"{document.path} is a FLEx text with no analysed word. Export it with its morphemes."
        )


def _entry(word: Any) -> Entry | None:
    """None for a word that is not analysed in full."""
    morphs = word.findall("morphemes/morph")
    stems = [morph for morph in morphs if _is_stem(morph)]
    glosses = [_item(morph, "gls") for morph in morphs if morph not in stems]
    lemma = "".join((_item(stem, "cf") or _item(stem, "txt")).strip("*") for stem in stems)
    if not (lemma and all(glosses) and (form := _item(word, "txt"))):
        return None
    category = _item(word, "pos") or _item(stems[0], "msa")
    tags = [re.sub(r"[\s();]+", "_", label).strip("_") for label in (category, *glosses) if label]
    row = Row(lemma, ";".join(tags), cased_like(form, lemma))
    return Entry(row, word.sourceline, status="attested", homonym=_item(stems[0], "hn")) if tags else None


def _is_stem(morph: Any) -> bool:
    text = _item(morph, "txt")
    return morph.get("type") in STEMS if morph.get("type") else text == text.strip("-=")


def _item(element: Any, kind: str) -> str:
    return (element.findtext(f"item[@type='{kind}']") or "").strip()
