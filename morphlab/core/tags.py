"""Tag bundles such as `IND;PST;NOM(3,SG);ABL(PL;PSS(2,PL))`, which nest to any depth."""

import re
from functools import lru_cache

from morphlab.core.errors import UserError

MAX_NESTING = 32
MAX_TAGS = 64
MAX_BUNDLE = 1000


@lru_cache(maxsize=1 << 16)
def split_tags(bundle: str) -> tuple[str, ...]:
    """The top-level tags of a bundle, in order, without spaces or empty tags.

    Outside brackets a space separates tags as a semicolon does.
    """
    tidy = re.sub(r"\s*([;,(+/])\s*|\s+(?=\))", lambda found: found[1] or "", bundle.strip())
    tags, start, depth = [], 0, 0
    for mark in re.finditer(r"[();]|\s+", tidy):
        if mark[0] == "(":
            depth += 1
            if depth > MAX_NESTING:
                raise UserError(f"The tags nest deeper than the limit of {MAX_NESTING} brackets.")
        elif mark[0] == ")":
            depth -= 1
            if depth < 0:
                raise UserError(f"The tags '{bundle}' close a bracket that was never opened.")
        elif depth == 0:
            tags.append(tidy[start : mark.start()])
            start = mark.end()
    if depth:
        raise UserError(f"The tags '{bundle}' have an unclosed bracket.")
    return tuple(re.sub(r"\s+", ",", tag) for tag in [*tags, tidy[start:]] if tag)


@lru_cache(maxsize=1 << 16)
def tidy_tags(bundle: str) -> str:
    """A bundle as a clean file has it. A final `;` stays, because the shared task's answers keep theirs."""
    if len(bundle) > MAX_BUNDLE:
        raise UserError(f"The tags are longer than the limit of {MAX_BUNDLE:,} characters.")
    tags = split_tags(bundle.upper())
    if len(tags) > MAX_TAGS:
        raise UserError(f"There are {len(tags)} tags, more than the limit of {MAX_TAGS}.")
    return ";".join(tags) + (";" if tags and bundle.rstrip().endswith(";") else "")


@lru_cache(maxsize=1 << 16)
def tag_paths(tag: str) -> tuple[tuple[str, ...], ...]:
    """The path to each name in a tag: `NOM(3,SG)` has (NOM,), (NOM, 3) and (NOM, SG)."""
    paths: list[tuple[str, ...]] = []
    parents: list[str] = []
    name = ""
    for piece in re.findall(r"[(),;]|[^(),;]+", tag):
        if piece == "(":
            parents.append(name)
        elif piece == ")":
            parents.pop()
        elif piece not in ",;":
            name = piece
            paths.append((*parents, name))
    return tuple(paths)
