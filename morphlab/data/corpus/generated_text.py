"""Zulu sentences from a small grammar, for runs with no network. They agree in noun class."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_from_documents
from morphlab.data.corpus.store import Corpus, parts

SOURCE = "generated sample"


class NounClass(NamedTuple):
    subject: str
    possessive: str
    adjective: str
    nouns: str


ACTORS = (
    NounClass("u", "wa", "om", "umfana umfundi umlimi umngane umntwana umshayeli"),
    NounClass("ba", "ba", "aba", "abafana abafundi abalimi abangane abantwana abashayeli"),
    NounClass("li", "la", "eli", "ikhehla iphoyisa isosha ijaha"),
    NounClass("a", "a", "ama", "amakhehla amaphoyisa amasosha amajaha"),
    NounClass("si", "sa", "esi", "isalukazi isivakashi isisebenzi isitshudeni"),
    NounClass("zi", "za", "ezi", "izalukazi izivakashi izisebenzi izitshudeni"),
)
OBJECTS = {
    "khahlel": "ibhola itshe",
    "fund": "incwadi iphephandaba isiZulu",
    "phek": "inyama ukudla uphuthu amazambane",
    "phuz": "amanzi ubisi itiye",
    "theng": "isinkwa izingubo imoto ibhola",
    "bhal": "incwadi inkondlo indaba",
    "gez": "izitsha izandla imoto",
    "tshal": "ummbila amazambane izihlahla",
}
OWNERS = ("mi", "kho", "khe", "ithu", "inu", "bo")
ADJECTIVES = ("khulu", "ncane")
ADVERBS = ("ekhaya", "esikoleni", "edolobheni", "namhlanje", "ekuseni", "kusihlwa", "manje", "futhi")
LINKS = (" ngoba ", ", kodwa ", " uma ")


def sentences(n: int, seed: int) -> list[str]:
    choose = random.Random(seed)
    drawn = (
        _clause(choose) + (choose.choice(LINKS) + _clause(choose) if choose.random() < 0.3 else "")
        for _ in range(n)
    )
    return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in drawn]


def _clause(choose: random.Random) -> str:
    actor, verb = choose.choice(ACTORS), choose.choice(list(OBJECTS))
    words = [choose.choice(actor.nouns.split())]
    if choose.random() < 0.4:
        words.append((actor.possessive + choose.choice(OWNERS)).replace("ai", "e"))
    if actor.subject != "zi" and choose.random() < 0.3:  # classes 8 and 10 would need a nasal
        words.append(actor.adjective + choose.choice(ADJECTIVES))
    future, ending = choose.choice([("", "a"), ("", "e"), ("zo", "a")])
    words += [actor.subject + future + verb + ending, choose.choice(OBJECTS[verb].split())]
    if choose.random() < 0.6:
        words.append(choose.choice(ADVERBS))
    return " ".join(words)


@dataclass(frozen=True)
class SampleCorpus(Corpus):
    generated = True


def sample(lang: str, rows: int) -> Corpus:
    """A corpus of `rows` sentences, in a folder that lasts as long as the process."""
    if lang != "zul":
        raise UserError(
            f"The sample corpus is Zulu. Leave lang={lang} off, or give your own with data=corpus."
        )
    folder = Path(_scratch().name, str(rows))
    build_from_documents(
        parts("sample", SOURCE, sentences(rows, seed=0)), folder, lang, clean=False, replace=True
    )
    return SampleCorpus.open(folder)


@cache
def _scratch() -> TemporaryDirectory:
    return TemporaryDirectory(prefix="morphlab-sample-")
