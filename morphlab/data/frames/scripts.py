"""Scripts that put no spaces between words, known by Unicode's classes for breaking lines."""

from collections.abc import Container, Iterable, Iterator

import regex

LETTER = r"[[\p{L}\p{M}]&&[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}]]"
UNSPACED = regex.compile(LETTER, regex.VERSION1)
SPACE_BESIDE = regex.compile(rf"(?<={LETTER}) | (?={LETTER})", regex.VERSION1)
CLAUSE = regex.compile(r"\X{7}")
"""Few words of these scripts are as long."""
LONGEST_WORD = 20


def closed_up(text: str) -> str:
    """Remove the spaces that some tokenizers put around each character of such a script."""
    return SPACE_BESIDE.sub("", text)


def divided(run: str, known: Container[str]) -> Iterator[str]:
    """Cut a run of letters in such a script into the longest known words, or else single letters."""
    letters = regex.findall(rf"{LETTER}\p{{M}}*|(?:(?!{LETTER}).)+", run, regex.VERSION1)
    start = 0
    while start < len(letters):
        ends = range(min(len(letters), start + LONGEST_WORD), start + 1, -1)
        end = next((end for end in ends if "".join(letters[start:end]) in known), start + 1)
        yield "".join(letters[start:end])
        start = end


def is_undivided(runs: Iterable[str]) -> bool:
    """Whether a text's runs of letters are mostly clauses, and not words."""
    return sum(len(run) if UNSPACED.search(run) and CLAUSE.match(run) else -len(run) for run in runs) > 0
