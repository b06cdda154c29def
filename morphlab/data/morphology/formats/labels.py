"""Telling the labels of a grid or a block from its forms, and from remarks."""

import re
from collections.abc import Iterable
from functools import lru_cache

from morphlab.data.morphology.headings import named_fields, plain_name
from morphlab.data.morphology.markers import GUESS, USUAL
from morphlab.data.morphology.notation import CAPITALS, COMMON_TAG, LABELS, resemble, tag_likeness
from morphlab.data.morphology.rows import TASKS

ABOUT = re.compile(
    r"(\w+ )?(gloss|meaning|translation|definition|notes?|comments?|remarks?|class|type|id)|english|source|"
    r"speaker|page|date|no|variants?|freq(uency)?|homonym|sense|conjugation|declension|status|confidence|"
    r"ipa|pronunciation|root|stem|examples?|etymology"
)
"""The headings of columns that say something about a lemma, and hold no forms."""
WORDS = re.compile("(verb|noun|adjective|word|item)s?|entry")
"""In a grid, these may head the lemmas too."""


@lru_cache(maxsize=1 << 12)
def field_of(heading: str) -> str:
    return named_fields([heading], TASKS["inflection"])[0]


def is_about(heading: str) -> bool:
    return heading == "#" or bool(ABOUT.fullmatch(plain_name(heading)))


def heads_lemmas(heading: str) -> bool:
    return field_of(heading) == "lemma" or bool(WORDS.fullmatch(heading.lower()))


def heads_tags(heading: str) -> bool:
    return field_of(heading) in ("feature", "tags")


def is_labelled(cells: Iterable[str], surely: int = CAPITALS) -> bool:
    """Whether most of these cells are tags, leaving aside blanks, markers and headings such as `gloss`."""
    filled = [cell for cell in cells if cell and not (_is_marker(cell) or is_about(cell))]
    return 2 * sum(tag_likeness(cell) >= surely for cell in filled) > len(filled)


def names_a_tag(heading: str) -> bool:
    """Whether a heading has a word such as `past` in it."""
    return any(len(word) > 3 and COMMON_TAG.fullmatch(word) for word in plain_name(heading).split())


def is_rule(cell: str) -> bool:
    """Whether a cell that stands alone is a comment, or only divides the table."""
    return cell.startswith("#") or not any(map(str.isalnum, cell))


def is_form(cell: str) -> bool:
    """Whether a cell is long enough to be compared with others, and is no marker."""
    return len(cell) > 1 and not _is_marker(cell) and any(map(str.isalpha, cell))


def likeness(pairs: Iterable[tuple[str, str]]) -> float:
    """The share of pairs that could be forms of one lexeme. Tags are like nothing; markers are skipped."""
    alike = [
        tag_likeness(word) < LABELS and resemble(word, form) for word, form in pairs if word and is_form(form)
    ]
    return sum(alike) / max(1, len(alike))


def _is_marker(cell: str) -> bool:
    return cell.startswith(("#", GUESS)) or cell in USUAL.none or cell in USUAL.gap
