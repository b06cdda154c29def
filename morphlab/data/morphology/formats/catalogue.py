"""The one registry of formats. A reader returns None for a file that is not in its format."""

import re
from collections.abc import Callable, Iterator

from morphlab.core.errors import UserError
from morphlab.data.morphology.formats.blocks import read_blocks
from morphlab.data.morphology.formats.conllu import read_conllu
from morphlab.data.morphology.formats.entries import Document, Entry
from morphlab.data.morphology.formats.flex import read_flex
from morphlab.data.morphology.formats.grids import read_grid
from morphlab.data.morphology.formats.long import read_long
from morphlab.data.morphology.formats.turned_grids import read_columns
from morphlab.data.tables import place

SENTENCES = "Its sentences can go to `morphlab corpus`."
NOT_READ = {
    r"<[\s\S]*<lift\b": f"a LIFT lexicon, which holds no paradigms. {SENTENCES}",
    r"<[\s\S]*<ANNOTATION_DOCUMENT": "an ELAN file.",
    r"<(\?xml|!DOCTYPE|html)": "XML or HTML.",
    r"(%.*\s+)*\\(documentclass|begin\{)": "LaTeX.",
    r"(.*\n){1,9}\|? ?:?-{3,}:? ?\| ?:?-{3}": "a Markdown table.",
    r'File type = "ooText': "a Praat TextGrid.",
    r"\x1f\x08|BZh\d1AY|7zXZ": "a compressed file. Unpack it.",
    r"(\\\w+.*\s+){2}": f"a Toolbox file, which holds no paradigms. {SENTENCES}",
    r'(\[\s*[\[{]|\{\s*")': "JSON. For a Paralex package, give its forms table.",
    r"%PDF": "a PDF file.",
    r"\{\\rtf": "an RTF document.",
    r"PK[\s\S]*opendocument": "an OpenDocument file.",
    r"PK[\s\S]*word/": "a Word document.",
    r"SQLite format": "an SQLite database.",
}


def refuse_others(document: Document) -> None:
    for signature, name in NOT_READ.items():
        if re.match(signature, document.start):
            raise UserError(f"{place(document.path)} is {name} For forms, give a table as xlsx, CSV or TSV.")


READERS: dict[str, Callable[[Document], Iterator[Entry] | None]] = {
    "CoNLL-U": read_conllu,
    "FLEx": read_flex,
    "": refuse_others,
    "blocks": read_blocks,
    "columns": read_columns,
    "grid": read_grid,
    "long": read_long,
}


def read_entries(document: Document) -> Iterator[Entry]:
    """Read a document with the first reader that knows its format."""
    for name, read in READERS.items():
        if (entries := read(document)) is not None:
            document.format = name
            yield from entries
            return
