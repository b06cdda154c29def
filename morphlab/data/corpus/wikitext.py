"""The prose of a wiki page, a sentence a line."""

from collections.abc import Iterator

import mwparserfromhell
import regex
from mwparserfromhell.nodes import Tag, Wikilink

# These work on every wiki, beside the local names that a dump lists.
_NAMESPACES = {"file", "image", "media", "category"}
_NOT_PROSE = {"ref", "references", "table", "gallery", "math", "timeline", "syntaxhighlight", "source"}
_LANGUAGE_PREFIX = regex.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_BREAK = regex.compile(r"<br\s*/?>", regex.IGNORECASE)
_STYLE = regex.compile(r"'{2,}|__[A-Z]+__")
_SENTENCE_END = regex.compile(r"(?<=\w{3}[.!?]) +(?=\p{Lu})|(?<=[。！？।።؟]) *")


def wiki_sentences(wikitext: str, namespaces: set[str]) -> Iterator[str]:
    # An unbalanced '' makes the parser give up on the table or reference around it.
    page = mwparserfromhell.parse(_BREAK.sub("\n", wikitext), skip_style_tags=True)
    for node in page.filter():
        if isinstance(node, Tag) and node.tag.strip().lower() in _NOT_PROSE:
            node.contents = ""
        elif isinstance(node, Wikilink) and _leaves_the_prose(node, namespaces):
            node.text = ""
    for paragraph in _STYLE.sub("", page.strip_code()).splitlines():
        yield from _SENTENCE_END.split(paragraph)


def _leaves_the_prose(link: Wikilink, namespaces: set[str]) -> bool:
    """Whether the link is a picture, a category or the same page in another language."""
    prefix, colon, _ = link.title.strip().partition(":")
    in_namespace = prefix.strip().casefold() in _NAMESPACES | namespaces
    return bool(prefix and colon and (in_namespace or (_LANGUAGE_PREFIX.fullmatch(prefix) and not link.text)))
