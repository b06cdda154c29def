"""Removing markup from a line."""

import html
import re

import regex

# Every repeat is bounded or possessive, which keeps the time linear in the length of the line.
_MARKUP = regex.compile(
    r"""
      <!--.{0,1000}?-->
    | <(ref|script|style|nowiki)\b[^<>]{0,300}(?<!/)>.{0,1000}?</\1>
    | </?[A-Za-z][\w:-]{0,30}+(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?>
    | \{\{[^{}]*+\}\}
    | \[?\b(?:https?://|www\.)[^\s<>]++
    | [=_*~#|-]{4,}+ | ^(?:={2,}+|\#++(?=\s)) | ={2,3}$
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_INLINE_TAG = regex.compile(r"</?(?:b|i|u|em|strong|span|sub|sup)>|'{3,}+|\x1b\[[\d;]*+m", regex.IGNORECASE)
_WIKI_LINK = regex.compile(r"\[\[(?:[^\[\]|]*+\|)*+([^\[\]|]*+)\]\]")
# html.unescape alone would also rewrite "R&D&copy" and other text with no semicolon.
_ENTITY = regex.compile(r"&#?\w{1,31};")
_INVISIBLE = regex.compile(r"[\p{Cc}\u00ad\ufeff]")
_LETTER = regex.compile(r"\p{L}")
# Whatever the patterns above remove holds one of these. Most lines have none, and are spared the patterns.
_SIGN = re.compile(r"[<&\[{=_*~#|\x00-\x1f\x7f-\x9f\u00ad\ufeff]")
_LONGER_SIGNS = "://", "w.", "W.", "----", "'''"


def strip_markup(line: str) -> str:
    """The line without tags, wiki syntax, web addresses and rules. Empty if no letter is left."""
    if _SIGN.search(line) or any(map(line.__contains__, _LONGER_SIGNS)):
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
        line = _MARKUP.sub(" ", _INLINE_TAG.sub("", _WIKI_LINK.sub(r"\1", line)))
        line = _INVISIBLE.sub("", " ".join(line.split()))
    return " ".join(line.split()) if _LETTER.search(line) else ""
