"""Telling which lines are confidently in another language than the corpus's, with CLD2.

CLD2 knows about 160 languages and gives the text of any other the name of a neighbour. So lines are
dropped only when it recognises the corpus's own language, and never for a language that it mixes up with it.
"""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

import langcodes

from morphlab.data.corpus.letters import Keeping

UNDETERMINED = "und"
MIN_LETTERS = 25
MIN_PERCENT = 80
COMMON_SHARE = 0.9
FAMILIAR = 0.7
KIN_SIMILARITY = 0.5
SPARSE_TRIGRAMS = 5000
_LETTERS = Keeping(r"[\p{L}\p{M}'’]", others=" ")
_SPACES = re.compile("  +")


@dataclass(frozen=True)
class LanguageFilter:
    lang: str
    own: frozenset[str] = frozenset()
    """CLD2's codes for text that stays. With none, all text stays."""
    familiar: frozenset[str] = frozenset()
    """The language's common letter trigrams: a second opinion, since CLD2 is often sure and wrong."""

    def is_foreign(self, line: str) -> bool:
        if not self.own or (code := _identify(line)) is None or code in self.own:
            return False
        trigrams = _trigrams([line])
        return sum(trigrams[known] for known in trigrams.keys() & self.familiar) < FAMILIAR * trigrams.total()


def choose_filter(sample: list[str], lang: str | None) -> LanguageFilter:
    """Make a corpus's filter from a sample of its lines: for `lang`, or else for its main language."""
    texts: dict[str | None, list[str]] = {}
    for line in sample:
        if len(_letters(line)) >= MIN_LETTERS:
            texts.setdefault(_identify(line), []).append(line)
    profiles = {code: _trigrams(lines) for code, lines in texts.items() if code}
    named = [code for code in profiles if lang is None or _iso_code(code) == _iso_code(lang)]
    if not named:
        return LanguageFilter(lang or UNDETERMINED)
    main = max(named, key=lambda code: profiles[code].total())
    own = {code for code in profiles if _is_kin(profiles[code], profiles[main])}
    own |= {code for code in profiles if _iso_code(code) == _iso_code(main)}  # Chinese has two codes
    letters = {code: sum(map(len, lines)) for code, lines in texts.items()}
    if lang is None and sum(letters[code] for code in own) <= sum(letters.values()) / 2:
        return LanguageFilter(UNDETERMINED)
    return LanguageFilter(lang or _iso_code(main), frozenset(own), _commonest(profiles[main]))


def _letters(text: str) -> str:
    return _SPACES.sub(" ", text.translate(_LETTERS))


def _identify(line: str) -> str | None:
    """CLD2's code for the line's language, where it is sure."""
    import pycld2

    letters = _letters(line)
    if len(letters) < MIN_LETTERS:
        return None
    reliable, _, ((_, code, percent, _), *_) = pycld2.detect(letters, isPlainText=True)
    return code if reliable and code != "un" and percent >= MIN_PERCENT else None


def _iso_code(code: str) -> str:
    """The ISO 639-3 code: `zu` is `zul`, and `swh` is `swa`. A user's own code stays as it is."""
    try:
        return langcodes.get(re.split("[-_]", code)[0]).prefer_macrolanguage().to_alpha3()
    except (LookupError, ValueError):
        return code


def _trigrams(lines: list[str]) -> Counter[str]:
    text = _letters(" ".join(lines).lower())
    return Counter(text[start : start + 3] for start in range(len(text) - 2))


def _is_kin(other: Counter[str], main: Counter[str]) -> bool:
    """Whether two texts' trigrams are alike enough to be of one language or of close ones."""
    matches = sum(n * main[trigram] for trigram, n in other.items())
    squares = sum(n * n for n in main.values())
    if matches / sqrt(squares * sum(n * n for n in other.values())) >= KIN_SIMILARITY:
        return True
    if min(other.total(), main.total()) >= SPARSE_TRIGRAMS:
        return False
    # A few lines have a low cosine with any text. So compare how often their trigrams match the main text's
    # with how often those match each other, which does not depend on the amount of text.
    return matches / other.total() >= KIN_SIMILARITY * max(1, squares - main.total()) / main.total()


def _commonest(trigrams: Counter[str]) -> frozenset[str]:
    ranked, counts = zip(*trigrams.most_common(), strict=True)
    return frozenset(ranked[: bisect(list(accumulate(counts)), COMMON_SHARE * trigrams.total())])
