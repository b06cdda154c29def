"""The units that intervals resample. The rows of one lexeme tend to fail together, so each is a unit."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence

import regex

from morphlab.data.morphology.rows import Row


def resampled_units(rows: Sequence[Row], task: str) -> list[Hashable]:
    """Name each row's lexeme. Reinflection rows have no lemma, and are joined by a shared form or stem."""
    if task != "reinflection":
        return [row.lemma for row in rows]
    leaders: dict[Hashable, Hashable] = {}

    def leader(member: Hashable) -> Hashable:
        while (above := leaders.get(member, member)) != member:
            leaders[member] = leaders.get(above, above)
            member = above
        return member

    distinct = list(dict.fromkeys(rows))
    for row, stem in zip(distinct, _stems(distinct), strict=True):
        leaders[leader(row.form)] = leader(row.source_form)
        if stem:
            leaders[leader(("stem", stem))] = leader(row.source_form)
    return [leader(row.source_form) for row in rows]


def _stems(rows: Sequence[Row]) -> list[str]:
    """For each row, the trigram of both its forms that reinflection most reliably keeps, if there is one.

    A piece of a stem is on both sides of nearly every row that has it. An affix or a pronoun comes and goes.
    """
    sides = [(_trigrams(row.source_form), _trigrams(row.form)) for row in rows]
    kept = Counter(trigram for source, target in sides for trigram in source & target)
    changed = Counter(trigram for source, target in sides for trigram in source ^ target)
    share = {trigram: count / (count + changed[trigram] + 1) for trigram, count in kept.items()}
    stems = {trigram for trigram in kept if share[trigram] > 1 / 3}
    return [
        max(sorted(source & target & stems), key=share.__getitem__, default="") for source, target in sides
    ]


def _trigrams(text: str) -> set[str]:
    bare = regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", text.casefold()))
    words = [f"<{word}>" for word in regex.findall(r"\w+", bare)]
    return {word[start : start + 3] for word in words for start in range(len(word) - 2)}
