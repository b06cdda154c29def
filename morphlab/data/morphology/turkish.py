"""A small grammar of Turkish clauses, tagged as in the MRL 2022 shared task.

Suffixes are written as in grammars of Turkish: A and I follow vowel harmony, D is t after a voiceless
consonant, and Y is a buffer that appears only after a vowel.
"""

from typing import NamedTuple

VOWELS = "aıoueiöü"
HIGH_VOWEL = dict(zip(VOWELS, "ııuuiiüü", strict=True))
VOICELESS = "çfhkpsşt"

PERSONS = ("1,SG", "2,SG", "3,SG", "1,PL", "2,PL", "3,PL")
NOMINAL_ENDINGS = ("YIm", "sIn", "", "YIz", "sInIz", "lAr")
PAST_ENDINGS = ("m", "n", "", "k", "nIz", "lAr")

PRONOUNS = {
    "ACC": ("beni", "seni", "onu", "bizi", "sizi", "onları"),
    "DAT": ("bana", "sana", "ona", "bize", "size", "onlara"),
    "ABL": ("benden", "senden", "ondan", "bizden", "sizden", "onlardan"),
}
REFLEXIVES = ("kendim", "kendin", "kendin", "kendimiz", "kendiniz", "kendilerin")
CASE_SUFFIXES = {"ACC": "I", "DAT": "A", "ABL": "DAn"}

PAST, REPORTED, PROGRESSIVE, FUTURE, AORIST, NECESSITY = "DI", "mIş", "Iyor", "YAcAk", "Ir", "mAlI"
PAST_COPULA, REPORTED_COPULA = "YDI", "YmIş"
TENSES = {
    "IND;PST": (PAST, ""),
    "IND;FUT": (FUTURE, ""),
    "IND;PRS;PROG": (PROGRESSIVE, ""),
    "IND;PRS;HAB": (AORIST, ""),
    "IND;PST;PROG": (PROGRESSIVE, PAST_COPULA),
    "IND;PST;HAB": (AORIST, PAST_COPULA),
    "INFR;PST": (REPORTED, ""),
    "INFR;PRS;PROG": (PROGRESSIVE, REPORTED_COPULA),
    "NEC;PRS": (NECESSITY, ""),
}

# The stems of one syllable whose aorist has the high vowel of longer stems.
HIGH_AORIST = {"al", "bil", "bul", "dur", "gel", "gör", "kal", "ol", "öl", "san", "var", "ver", "vur"}


class Cell(NamedTuple):
    """A cell of a verb's paradigm. An object with the subject's person may be reflexive."""

    tense: str
    subject: str
    negative: bool = False
    question: bool = False
    case: str = ""
    object: str = ""
    reflexive: bool = False

    @property
    def tags(self) -> str:
        argument = f"{self.case}({self.object}{',RFLX' * self.reflexive})" if self.case else ""
        tags = (self.tense, f"NOM({self.subject})", "NEG" * self.negative, "Q" * self.question, argument)
        return ";".join(filter(None, tags))


def conjugate(lemma: str, cell: Cell) -> str:
    """The clause of a regular verb: `sizi kazmıyorlar mı?`."""
    verb = _verb(lemma[: -len("mak")], cell)
    return f"{_object(cell)} {verb}".lstrip() + ("?" if cell.question else ".")


def _object(cell: Cell) -> str:
    if not cell.case:
        return ""
    person = PERSONS.index(cell.object)
    if cell.reflexive:
        return _attach(REFLEXIVES[person], CASE_SUFFIXES[cell.case])
    return PRONOUNS[cell.case][person]


def _verb(stem: str, cell: Cell) -> str:
    suffix, copula = TENSES[cell.tense]
    base = _base(stem, suffix, cell.negative)
    particle = " mI" * cell.question
    endings = PAST_ENDINGS if suffix == PAST or copula == PAST_COPULA else NOMINAL_ENDINGS
    ending = endings[PERSONS.index(cell.subject)]
    if suffix == PAST or cell.subject == "3,PL":
        return _attach(base, ending + particle + copula)
    if ending.startswith("Y") and not particle and not copula:
        if suffix == FUTURE:
            base = base.removesuffix("k") + "ğ"
        elif suffix == AORIST and cell.negative:
            return _attach(base.removesuffix("z"), "m" if cell.subject == "1,SG" else ending)
    return _attach(base, particle + copula + ending)


def _base(stem: str, suffix: str, negative: bool) -> str:
    """The stem with its polarity and its tense suffix."""
    if negative:
        stem = _attach(stem, "mA")
    ends_in_vowel = stem[-1] in VOWELS
    if suffix == PROGRESSIVE and ends_in_vowel:
        stem = stem[:-1]
    elif suffix == AORIST and ends_in_vowel:
        suffix = "z" if negative else "r"
    elif suffix == AORIST and sum(letter in VOWELS for letter in stem) == 1 and stem not in HIGH_AORIST:
        suffix = "Ar"
    return _attach(stem, suffix)


def _attach(word: str, suffixes: str) -> str:
    for letter in suffixes:
        last_vowel = next(vowel for vowel in reversed(word) if vowel in VOWELS)
        word += {
            "A": "a" if last_vowel in "aıou" else "e",
            "I": HIGH_VOWEL[last_vowel],
            "D": "t" if word[-1] in VOICELESS else "d",
            "Y": "y" if word[-1] in VOWELS else "",
        }.get(letter, letter)
    return word
