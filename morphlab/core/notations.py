"""The tags of a bundle as linguists write it: UniMorph, Leipzig glosses or Universal Dependencies."""

import re
from functools import lru_cache

from morphlab.core.tags import split_tags, tidy_tags

PERSON_AND_NUMBER = re.compile(r"([0-4])(SG|PL|DU|TRI?|PAUC?|NSG)")
FEATURE = re.compile(r"[^\s|;,=]+\s*=\s*[^\s|;,=]+(?:,(?![^\s|;,=]+\s*=)[^\s|;,=]+)*")
"""`Case=Nom`, or with several values `Case=Acc,Dat`."""
WHOLE = re.compile(r"V\.(PTCP|CVB|MSDR)", re.IGNORECASE)
"""UniMorph's own tags with a full stop in them."""
# A hyphen joins two glosses, as in PST-1SG, but not the halves of a word, as in non-past.
JOINT = re.compile(r"[.:,|]|(?=>)|(?<=[A-Z0-9])(?<!NON)-(?=[A-Z0-9])")


@lru_cache(maxsize=1 << 16)
def typed_tags(bundle: str) -> tuple[str, ...]:
    """Split a bundle in any notation into its tags, each as it was typed. Refuses one past the limits."""
    tidy_tags(bundle)
    if "=" in bundle:
        bundle = FEATURE.sub(lambda feature: "".join(feature[0].split()).replace(",", "/"), bundle)
    return tuple(piece for tag in split_tags(bundle) for piece in _pieces(tag))


@lru_cache(maxsize=1 << 12)
def _pieces(tag: str) -> tuple[str, ...]:
    if WHOLE.fullmatch(tag):
        return (tag,)
    if "(" in tag:  # only what stands outside the brackets may be divided
        head, bracket, rest = tag.partition("(")
        inner, closing, tail = rest.rpartition(")")
        *before, own = JOINT.split(head)
        if "(" in tail or not JOINT.match(tail or "."):
            return (tag,)
        return (*filter(None, before), own + bracket + inner + closing, *_pieces(tail))
    return tuple(filter(None, re.split("[,|]" if "=" in tag else JOINT, tag)))


def unfused(tag: str) -> tuple[str, ...]:
    """Split an upper-case `1SG` into its person and number, and leave any other tag whole."""
    fused = PERSON_AND_NUMBER.fullmatch(tag)
    return fused.groups() if fused else (tag,)


def separator(bundle: str) -> str:
    """Return the mark that joins a bundle's tags, or "" if it has only one."""
    first, *rest = typed_tags(bundle) or ("",)
    return bundle[bundle.find(first) + len(first) :][:1].strip(">") if rest else ""
