"""Composed and decomposed accents are the same to a model, which spells as its training data did."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import regex

MARKED = regex.compile(r"\X")


def normalize(text: str) -> str:
    """The one spelling in which a model reads its input."""
    return unicodedata.normalize("NFC", text)


def compose(text: str) -> str:
    """The spelling in which a model writes: composed, but with marks left in the order they were typed.

    In vocalised Hebrew that order varies from suffix to suffix, so it has to be learned like any spelling.
    """
    if unicodedata.is_normalized("NFC", text):
        return text
    pairs = ((letter, normalize(letter)) for letter in MARKED.findall(text))
    return "".join(typed if sorted(typed) == sorted(normal) else normal for typed, normal in pairs)


@dataclass(frozen=True)
class Accents:
    letters: dict[str, str]
    """How the training data spells each composed letter."""
    decomposed: bool
    """Whether it takes most of them apart, and so would any other."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Accents":
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for typed, count in Counter(letter for text in texts for letter in MARKED.findall(text)).items():
            composed = compose(typed)
            if sorted(unicodedata.normalize("NFD", composed)) != sorted(composed) or composed != typed:
                spellings[composed][typed] = count
        letters = {composed: typed.most_common(1)[0][0] for composed, typed in sorted(spellings.items())}
        apart = sum(len(typed) > len(composed) for composed, typed in letters.items())
        decomposed = 2 * apart > len(letters)
        return cls({c: typed for c, typed in letters.items() if decomposed or typed != c}, decomposed)

    def restore(self, text: str) -> str:
        if not self.letters:
            return text
        return "".join(self._restore(letter) for letter in MARKED.findall(compose(text)))

    def _restore(self, letter: str) -> str:
        return self.letters.get(letter) or (
            unicodedata.normalize("NFD", letter) if self.decomposed else letter
        )
