"""Telling which lines are confidently in another language than the corpus's, with CLD2.

CLD2 knows about 160 languages and gives the text of any other the name of a neighbour. So lines are
dropped only when it recognises the corpus's own language, and never for a language that it mixes up with it.
"""

import logging
from collections import Counter
from dataclasses import dataclass
from math import sqrt

import langcodes
import pycld2
import regex

log = logging.getLogger(__name__)

UNDETERMINED = "und"
MIN_LETTERS = 25
MIN_PERCENT = 80
MAIN_SHARE = 0.6
KIN_SIMILARITY = 0.5
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}'’]+")


@dataclass(frozen=True)
class LanguageFilter:
    lang: str
    own: frozenset[str] = frozenset()
    """CLD2's codes for text that stays. With none, all text stays."""

    def is_foreign(self, line: str) -> bool:
        return bool(self.own) and (code := _identify(line)) is not None and code not in self.own


def choose_filter(sample: list[str], lang: str | None) -> LanguageFilter:
    """The filter for a corpus, from a sample of its lines. Without `lang`, for its main language."""
    texts: dict[str | None, list[str]] = {}
    for line in sample:
        if len(line) >= MIN_LETTERS:
            texts.setdefault(_identify(line), []).append(line)
    shares = Counter({code: sum(map(len, lines)) for code, lines in texts.items()})
    if lang is None:
        main = max(shares, key=lambda code: shares[code], default=None)
        if main is None or shares[main] < MAIN_SHARE * shares.total():
            return LanguageFilter(UNDETERMINED)
        lang = _iso_code(main)
    named = {code for code in texts if code and _iso_code(code) == _iso_code(lang)}
    if not named:
        return LanguageFilter(lang)
    own_text = _trigrams([line for code in named for line in texts[code]])
    kin = {code for code in texts if code and _cosine(_trigrams(texts[code]), own_text) >= KIN_SIMILARITY}
    return LanguageFilter(lang, frozenset(named | kin))


def _identify(line: str) -> str | None:
    """CLD2's code for the line's language, where it is sure."""
    letters = _NOT_LETTERS.sub(" ", line)
    if len(letters) < MIN_LETTERS:
        return None
    reliable, _, ((_, code, percent, _), *_) = pycld2.detect(letters, isPlainText=True)
    return code if reliable and code != "un" and percent >= MIN_PERCENT else None


def _iso_code(code: str) -> str:
    """The ISO 639-3 code: `zu` is `zul`, and `swh` is `swa`. A user's own code stays as it is."""
    try:
        return langcodes.get(regex.split("[-_]", code)[0]).prefer_macrolanguage().to_alpha3()
    except (LookupError, ValueError):
        return code


def _trigrams(lines: list[str]) -> Counter[str]:
    text = _NOT_LETTERS.sub(" ", " ".join(lines).lower())
    return Counter(text[start : start + 3] for start in range(len(text) - 2))


def _cosine(a: Counter[str], b: Counter[str]) -> float:
    norms = sqrt(sum(n * n for n in a.values()) * sum(n * n for n in b.values()))
    return sum(n * b[trigram] for trigram, n in a.items()) / norms
