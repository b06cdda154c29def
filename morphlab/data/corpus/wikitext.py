"""Reducing a wiki page to its prose, a sentence a line.

A dump does not say what a template expands to. So a sentence that holds one, or a formula, or syntax that the
parser could not match, is marked with `HOLE`, and the build removes and counts it.
"""

from collections.abc import Iterator

import mwparserfromhell
import regex
from mwparserfromhell.nodes import Argument, ExternalLink, Heading, Node, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from morphlab.data.corpus.texts import HOLE

# These work on every wiki, beside the local names that a dump lists.
_NAMESPACES = {"file", "image", "media", "category"}
_NOT_PROSE = {"ref", "references", "table", "gallery", "timeline", "imagemap", "pre", "style"}
_NOTATION = {"math", "chem", "ce", "score", "hiero", "syntaxhighlight", "source"}
_LANGUAGE_PREFIX = regex.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_BREAK = regex.compile(r"<br\s*/?>", regex.IGNORECASE)
_TABLE_INDENT = regex.compile(r"^[:*#; \t]++(?=\{\|)", regex.MULTILINE)
_STYLE = regex.compile(r"'{2,}|__\p{Lu}+__")
_TABLE_ROW = regex.compile(r"\s*(\||\{\||!(\s|.*(!!|[|=])))")
_SYNTAX = regex.compile(r"\{\{|\}\}|\[\[|\]\]|\{\||\|\}|\|\||</?ref\b|(?:^|\|)[\w -]{1,30}=")
_FOOTNOTE = regex.compile(rf"(?<=[.!?。！？।።؟][\"”»)]?){HOLE}++(?=\s|$)")
_SENTENCE_END = regex.compile(
    rf"(?<=(?:\w{{3}}|{HOLE}\)?)[.!?]) +(?=[\p{{Lu}}\p{{Lo}}{HOLE}])|(?<=[。！？।።؟]) *"
)


def wiki_sentences(wikitext: str, namespaces: set[str]) -> Iterator[str]:
    # An unbalanced '' makes the parser give up on the table or reference around it.
    page = mwparserfromhell.parse(_TABLE_INDENT.sub("", _BREAK.sub("\n", wikitext)), skip_style_tags=True)
    for paragraph in _STYLE.sub("", _prose(page, _NAMESPACES | namespaces)).splitlines():
        if _TABLE_ROW.match(paragraph):
            continue
        for sentence in _SENTENCE_END.split(_FOOTNOTE.sub("", paragraph)):
            if sentence.replace(HOLE, "").strip():  # a template that stands alone is a box or a notice
                yield _SYNTAX.sub(HOLE, sentence)


def _prose(code: Wikicode | None, namespaces: set[str]) -> str:
    return "".join(_shown(node, namespaces) for node in code.nodes) if code else ""


def _shown(node: Node, namespaces: set[str]) -> str:
    """The prose that a reader of the page sees for the node."""
    match node:
        case Template() | Argument():
            return HOLE
        case Tag() if (name := node.tag.strip().lower()) in _NOT_PROSE | _NOTATION:
            return HOLE if name in _NOTATION else ""
        case Tag():
            return _prose(node.contents, namespaces) if node.__strip__() is not None else ""
        case Wikilink():
            return "" if _leaves_the_prose(node, namespaces) else _prose(node.text or node.title, namespaces)
        case Heading() | ExternalLink() if node.title:
            return _prose(node.title, namespaces)
    return str(node.__strip__(normalize=True) or "")


def _leaves_the_prose(link: Wikilink, namespaces: set[str]) -> bool:
    """Whether the link is a picture, a category or the same page in another language."""
    prefix, colon, _ = link.title.strip().partition(":")
    in_namespace = prefix.strip().casefold() in namespaces
    return bool(prefix and colon and (in_namespace or (_LANGUAGE_PREFIX.fullmatch(prefix) and not link.text)))
