"""Telling tags from words, for files that do not name their columns and for `lemma tags` in one cell."""

import re
from functools import lru_cache

from rapidfuzz.distance import LCSseq

# Tags in capitals, or joined by semicolons, are known by their shape. This list is for the rest: common
# UniMorph and Leipzig labels that were typed in lower case.
COMMON_TAG = re.compile(
    r"""[1-4]?(sg|pl|du)|[1-3][sp]|sing|plur|singular|plural|present|future|impf|subj|m|f|[1-4]|pss\w+|lgspec\d+|bantu\d+
    |n|v|adj|adv|pro|propn|det|num|ptcp|cvb|msdr|inf|nfin|fin
    |nom|acc|gen|dat|abl|loc|ins|erg|abs|voc|ess|com|ben|prt|def|indf|poss
    |prs|pres|pst|past|fut|aor|pfv|ipfv|prf|perf|prog|hab
    |ind|sbjv|imp|cond|opt|pot|act|pass|caus|neg|pos|q|decl|masc|fem|neut|cmpr|sprl""",
    re.VERBOSE | re.IGNORECASE,
)
BUNDLE = re.compile(r"\w\)?;\w|\w\(\w+,|^[\w.+/(),]+( ?; ?[\w.+/(),]+)* ?; ?[\w.+/(),]*$")
FEATURES = re.compile(r"([A-Z]+[|;])?[\w\[\]]{2,}=[\w,]+([|;,][\w\[\]]+=\w+(,\w+)*?)+|[A-Z][a-z]+=\w+")
CAPITALS, LABELS, JOINED = 1, 2, 3
MAX_LOOK = 1000


@lru_cache(maxsize=1 << 14)
def tag_likeness(cell: str) -> int:
    """How surely a cell is tags: not at all, or by its CAPITALS, its known LABELS, or being JOINED by `;`."""
    cell = cell[:MAX_LOOK]
    if BUNDLE.search(cell) or FEATURES.fullmatch(cell):
        return JOINED
    names = re.findall(r"\w+", cell)
    if 2 * sum(bool(COMMON_TAG.fullmatch(name)) for name in names) > len(names):
        return LABELS
    return CAPITALS if cell.isupper() else 0


def resemble(word: str, other: str) -> bool:
    """Whether two texts could be forms of one lexeme: half the letters of the shorter stand in the other."""
    return 2 * LCSseq.similarity(word.lower(), other.lower()) > min(len(word), len(other))


def is_analysis(cell: str) -> bool:
    lemma, tags = split_analysis(cell)
    return tag_likeness(tags) > 0 and tag_likeness(lemma) == 0 and tags[0] not in ";("


def split_analysis(analysis: str) -> tuple[str, str]:
    """The lemma and the tags of `lemma tags`, either of which may hold spaces."""
    words = analysis.split()
    if len(words) < 2:
        return analysis, ""
    start = len(words) - 1
    while start > max(1, len(words) - MAX_LOOK // 4) and _continues(
        words[start - 1], " ".join(words[start:])
    ):
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def _continues(word: str, tags: str) -> bool:
    """Whether the word before some tags is a part of them."""
    if word[-1] in ";,(+/" or tags[0] in ";,()+/" or tags.count(")") > tags.count("("):
        return True
    if ";" in tags:
        return False
    return tag_likeness(word) >= LABELS or word.endswith(")") or (len(word) > 1 and word.isupper())
