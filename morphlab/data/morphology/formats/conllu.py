"""CoNLL-U treebanks. Each distinct word is an entry, with its part of speech and features as the tags."""

import re
from collections.abc import Iterator

from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.rows import Row
from morphlab.data.tables import read_lines

SIGNATURE = re.compile(
    r"^1(-\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}\s*$|^# ?(sent_id|newdoc|global\.columns)\b",
    re.MULTILINE,
)
NOT_INFLECTED = ("PUNCT", "SYM", "X", "_")
NOT_STANDARD = re.compile(r"\b(Typo|Foreign|Abbr)=Yes")


def read_conllu(document: Document) -> Iterator[Entry] | None:
    return _entries(document) if SIGNATURE.search(document.start) else None


def _entries(document: Document) -> Iterator[Entry]:
    seen = set()
    for number, line in enumerate(read_lines(str(document.path), document.encoding), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if not cells[0].isdigit():  # a comment, a range of words or an empty node
            continue
        if len(cells) < 10:
            yield Entry(
                Row(),
                number,
                fault=f"A word of CoNLL-U has ten columns divided by tabs, and this has {len(cells)}.",
            )
            continue
        form, lemma, word_class, _, features = cells[1:6]
        if word_class in NOT_INFLECTED or "_" in (form, lemma) or NOT_STANDARD.search(features):
            continue
        row = Row(lemma, f"{word_class}|{features}".removesuffix("|_"), cased_like(form, lemma))
        if row not in seen:
            seen.add(row)
            yield Entry(row, number, status="attested")


def cased_like(form: str, lemma: str) -> str:
    """Undo the capitals that a word has only for its place in running text."""
    if not lemma.islower() or form.islower():
        return form
    own = {letter.upper(): letter for letter in lemma}  # Turkish I is ı in a lemma that has one
    return "".join(own.get(letter) or letter.lower()[:1] if letter.isupper() else letter for letter in form)
