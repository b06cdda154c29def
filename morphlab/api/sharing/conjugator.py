"""A conjugator as one HTML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from morphlab.api.sharing.headings import headings
from morphlab.api.sharing.lexemes import STATUSES, Paradigm
from morphlab.api.sharing.pages import render
from morphlab.api.sharing.wording import Wording
from morphlab.core.notations import typed_tags


@dataclass(frozen=True, kw_only=True)
class ConjugatorWording(Wording):
    """Every word of a conjugator other than the table's. What is not given stays English."""

    title: str = "Words and their forms"
    about: str = ""
    """Paragraphs below the title, such as whose words these are."""
    search: str = "Search for a word or a meaning"
    nothing: str = "Nothing was found."
    more: str = "Show more"
    back: str = "All words"
    predicted: str = "guess"
    doubtful: str = "doubtful guess"
    guesses: str = "A form marked ≈ is a computer's guess. No speaker has confirmed it, and it may be wrong."
    no_script: str = "To search, open this file in a web browser."
    label: Mapping[str, str] = field(default_factory=dict)
    """Plain words for the tags of a section or a row, such as `V;PST` or `1;SG`."""

    def labelling(self, paradigms: Sequence[Paradigm]) -> Self:
        """Return a copy with a label for every section and row of these paradigms, ready to be reworded."""
        parts = zip(*headings(paradigms).values(), strict=True)
        return replace(self, label={name: name for names in parts for name in names if name} | {**self.label})


def conjugator_page(paradigms: Sequence[Paradigm], wording: ConjugatorWording | None = None) -> str:
    """Return the page for what `paradigms` returned. Any guesses among the forms are marked."""
    wording = wording or ConjugatorWording()
    parts = headings(paradigms)
    numbers = {bundle: number for number, bundle in enumerate(parts)}
    words = [_word(paradigm, numbers) for paradigm in paradigms]
    own = {typed_tags(name): text for name, text in wording.label.items()}
    labels = [[own.get(typed_tags(name), name) for name in names] for names in parts.values()]
    return render("sharing/conjugator", wording, {"words": words, "cells": labels})


def _word(paradigm: Paradigm, numbers: Mapping[str, int]) -> dict[str, object]:
    cells = sorted(paradigm.cells, key=lambda cell: numbers[cell.tags])
    return {
        "lemma": paradigm.lemma,
        "gloss": paradigm.gloss,
        "forms": [cell.form for cell in cells],
        "cells": [numbers[cell.tags] for cell in cells],
        "statuses": "".join(str(STATUSES.index(cell.status)) for cell in cells),
    }
