"""The prose of a wiki page, a sentence a line."""

from collections.abc import Iterator

import mwparserfromhell
import regex
from mwparserfromhell.nodes import Node, Tag, Wikilink

# These work on every wiki, beside the local names that a dump lists.
_NAMESPACES = {"file", "image", "media", "category"}
_NOT_PROSE = {"ref", "references", "table", "gallery", "math", "timeline", "syntaxhighlight", "source"}
_LANGUAGE_PREFIX = regex.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_STYLE = regex.compile(r"'{2,}|__[A-Z]+__")
_SENTENCE_END = regex.compile(r"(?<=\w{3}[.!?]) +(?=\p{Lu})|(?<=[。！？।።؟]) *")


def wiki_sentences(wikitext: str, namespaces: set[str]) -> Iterator[str]:
    # An unbalanced '' makes the parser give up on the table or reference around it.
    page = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    for node in page.filter():
        if isinstance(node, Tag) and node.tag.strip().lower() == "br":
            node.self_closing, node.contents = False, "\n"
        elif isinstance(node, Tag) and _is_aside(node, namespaces):
            node.contents = ""
        elif isinstance(node, Wikilink) and _is_aside(node, namespaces):
            node.text = ""
    for paragraph in _STYLE.sub("", page.strip_code()).splitlines():
        yield from _SENTENCE_END.split(paragraph)


def _is_aside(node: Node, namespaces: set[str]) -> bool:
    if isinstance(node, Tag):
        return node.tag.strip().lower() in _NOT_PROSE
    prefix, colon, _ = node.title.strip().partition(":")
    in_namespace = prefix.strip().casefold() in _NAMESPACES | namespaces
    return bool(prefix and colon and (in_namespace or (_LANGUAGE_PREFIX.fullmatch(prefix) and not node.text)))
