"""Removing markup from a line."""

import html
import re

import regex

# Every repeat is bounded or possessive, which keeps the time linear in the length of the line.
_NOT_TEXT = regex.compile(
    r"""
      <!--.{0,1000}?-->
    | <(ref|script|style|nowiki)\b[^<>]{0,300}(?<!/)>.{0,1000}?</\1>
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_MARKUP = regex.compile(
    r"""
      \{\{[^{}]*+\}\}
    | \[?\b(?:https?://|www\.)[^\s<>，。、；！？）]++
    | [=_*~#|-]{4,}+ | ^(?:={2,}+|\#++(?=\s)) | ={2,3}$
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_INNER_TEMPLATE = regex.compile(r"\{\{[^{}]*+\}\}\s*+[^\s{}]")
_TAG = regex.compile(
    r"""<(/?)([A-Za-z][\w:-]{0,30}+)((?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?)>"""
)
_INLINE = regex.compile(r"[biu]|em|strong|span|su[bp]")
_HTML = regex.compile(
    r"[bps]|h[1-6r]|t[dhr]|[ou]l|li|d[dlt]|div|span|strong|su[bp]|small|big|font|center|blockquote|pre|code"
    r"|html|head|title|body|table|tbody|ref|nowiki"
)
_STYLE = regex.compile(r"'{3,}+|\x1b\[[\d;]*+m")
_WIKI_LINK = regex.compile(r"\[\[(?:[^\[\]|]*+\|)*+([^\[\]|]*+)\]\]")
# html.unescape alone would also rewrite "R&D&copy" and other text with no semicolon.
_ENTITY = regex.compile(r"&#?\w{1,31};")
_INVISIBLE = regex.compile(r"[\p{Cc}\u00ad\ufeff]")
_LETTER = regex.compile(r"\p{L}")
# Whatever the patterns above remove holds one of these. Most lines have none, and are spared the patterns.
_SIGN = re.compile(r"[<&\[{=_*~#|\x00-\x1f\x7f-\x9f\u00ad\ufeff]")
_LONGER_SIGNS = "://", "w.", "W.", "----", "'''"


def strip_markup(line: str) -> str:
    """The line without tags, wiki syntax, web addresses and rules.

    It is empty if no letter is left, or if a template inside it stood for some of its words.
    """
    if _SIGN.search(line) or any(map(line.__contains__, _LONGER_SIGNS)):
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
        line = _strip_tags(_NOT_TEXT.sub(" ", _WIKI_LINK.sub(r"\1", line)))
        if _INNER_TEMPLATE.search(line):
            return ""
        line = _MARKUP.sub(" ", _STYLE.sub("", line))
        line = _INVISIBLE.sub("", " ".join(line.split()))
    return " ".join(line.split()) if _LETTER.search(line) else ""


def _strip_tags(line: str) -> str:
    """The line without its tags. Angle brackets that mark an infix or a spelling stay, as in `s<um>ulat`."""
    if not _LETTER.search(_TAG.sub("", line)):
        return ""
    closed = {name.lower() for slash, name, _ in _TAG.findall(line) if slash}

    def replace(tag: regex.Match[str]) -> str:
        name = tag[2].lower()
        before, after = line[tag.start() - 1 : tag.start()], line[tag.end() : tag.end() + 1]
        is_certain = tag[3].strip() or name in closed or name == "br"
        opens_html = _HTML.fullmatch(name) or (_INLINE.fullmatch(name) and after.isupper())
        if is_certain or (opens_html and not (before.isalpha() and after.isalpha())):
            return "" if _INLINE.fullmatch(name) else " "
        return tag[0]

    return _TAG.sub(replace, line)
