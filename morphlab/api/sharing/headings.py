"""Laying a paradigm out as sections, such as tenses, with a row for each person and number."""

import re
from collections.abc import Iterable

from morphlab.core.notations import typed_tags

AGREEMENT = re.compile(
    r">?([1-4]|[1-4]?(SG|PL|DU|TRI|PAUC|NSG)|[1-4][SPD]|INCL|EXCL|MASC|FEM|NEUT|[MF]|BANTU[\d/-]+)"
    r"|(Person|Number|Gender|Clusivity)\b.*|(NOM|ERG|ABS|ACC|DAT|PSS)\([1-4].*|PSS[1-4]\w*",
    re.IGNORECASE,
)


def headings(bundles: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Return the section and the row of each bundle. With no section of two rows, they are one list."""
    parts = {bundle: _split(bundle) for bundle in bundles}
    sections = {section for section, _ in parts.values()}
    if len(sections) < len(set(parts.values())) == len(parts):
        return parts
    return {bundle: ("", bundle) for bundle in parts}


def _split(bundle: str) -> tuple[str, str]:
    tags = typed_tags(bundle)
    row = " ".join(tag for tag in tags if AGREEMENT.fullmatch(tag))
    section = " ".join(tag for tag in tags if not AGREEMENT.fullmatch(tag))
    return (section, row) if row else ("", section)
