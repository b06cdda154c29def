"""Laying a paradigm out as sections, such as tenses, with a row for each person and number."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise

from morphlab.api.sharing.lexemes import Paradigm
from morphlab.core.notations import typed_tags

AGREEMENT = re.compile(
    r">?([1-4]|[1-4]?(SG|PL|DU|TRI|PAUC|NSG)|[1-4][SPD]|INCL|EXCL|MASC|FEM|NEUT|[MF]|BANTU[\d/-]+)"
    r"|(Person|Number|Gender|Clusivity)\b.*|(NOM|ERG|ABS|ACC|DAT|PSS)\([1-4].*|PSS[1-4]\w*",
    re.IGNORECASE,
)


def headings(paradigms: Sequence[Paradigm]) -> dict[str, tuple[str, str]]:
    """Return each bundle's section and row, in order. Where that would not help, they are one list."""
    parts = {bundle: _split(bundle) for bundle in _in_order(paradigms)}
    sections = {section for section, _ in parts.values()}
    if len(sections) < len(set(parts.values())) == len(parts):
        return parts
    return {bundle: ("", bundle) for bundle in parts}


def _in_order(paradigms: Sequence[Paradigm]) -> list[str]:
    """Find the table's order of cells, though each lexeme has gaps. If they disagree, follow the fullest.

    Guesses may have been added after a lexeme's own rows, so they count only if they fit in.
    """
    whole = [[cell.tags for cell in one.cells] for one in paradigms]
    attested = [[cell.tags for cell in one.cells if cell.status == "attested"] for one in paradigms]
    order = _merged(whole) or _merged(attested) or chain(*sorted(attested, key=len, reverse=True))
    return list(dict.fromkeys(chain(order, *whole)))


def _merged(rows: list[list[str]]) -> list[str]:
    """Return an order that keeps that of every row, or nothing if there is none."""
    sorter = TopologicalSorter[str]()
    for before, after in dict.fromkeys(pair for row in rows for pair in pairwise(dict.fromkeys(row))):
        sorter.add(after, before)
    try:
        return list(sorter.static_order())
    except CycleError:
        return []


def _split(bundle: str) -> tuple[str, str]:
    tags = typed_tags(bundle)
    row = " ".join(tag for tag in tags if AGREEMENT.fullmatch(tag))
    section = " ".join(tag for tag in tags if not AGREEMENT.fullmatch(tag))
    return (section, row) if row else ("", section)
