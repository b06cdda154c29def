"""What a community gets back from a table: a word list, and a conjugator that works offline."""

from morphlab.api.sharing.conjugator import ConjugatorWording, conjugator_page
from morphlab.api.sharing.lexemes import Paradigm, paradigms
from morphlab.api.sharing.tables import read_paradigms
from morphlab.api.sharing.writing import Shared, share

__all__ = [
    "ConjugatorWording",
    "Paradigm",
    "Shared",
    "conjugator_page",
    "paradigms",
    "read_paradigms",
    "share",
]
