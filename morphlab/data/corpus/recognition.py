"""Naming a file's format from its name and its first lines, whether or not morphlab reads that format."""

import re
from pathlib import PurePosixPath
from statistics import mode

from morphlab.data.corpus import numbered
from morphlab.data.corpus.conllu_text import TOKEN
from morphlab.data.corpus.toolbox_text import FIELD

UKWABELANA = re.compile(r"SentencesUntagged[^/]*$", re.IGNORECASE)
COMPANION = "a corpus's word list, tagged copy or documentation"
TABLE = "a table"

_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:\w+:)?([\w.-]+)", re.DOTALL)
_BY_ROOT = {
    "mediawiki": "MediaWiki",
    "LCTL_TEXT": "LTF",
    "interlinear-text": "FLEx",
    "lift": "LIFT",
    "ANNOTATION_DOCUMENT": "ELAN",
    "languageproject": "a FLEx project",
    "basic-transcription": "EXMARaLDA",
    "Trans": "Transcriber",
    "TEI": "TEI",
    "tmx": "TMX",
    "html": "HTML",
    "HTML": "HTML",
}
_BY_OPENING = {
    "Concrete": r"\x18",  # Thrift's mark for a Communication's first field
    "corpus": r'\{"id": ".*", "source": ".*", "lines": \[',
    "FLEx": r"(?s)\s*<.*<interlinear-text",
    "XML": r"\s*<\?xml",
    "PDF": r"%PDF-",
    "RTF": r"\{\\rtf",
    "JSON": r'[\s\[]*\{\s*"[^"\n]*"\s*:',
    "LaTeX": r"(%.*\n|\s)*+\\documentclass",
    "Praat TextGrid": r'File type = "ooTextFile',
    "CHAT": r"@(UTF8|Begin)\b",
    "subtitles": r"WEBVTT|\s*\d+\s+\d\d:\d\d:\d\d[,.]\d+ -->",
    "USFM": r"(?s)\\id [A-Z\d]{3}\b.*\\v \d",
    "a table of timed annotations": r"(.*\n){0,5}.*\t\d\d:\d\d:\d\d\.\d{3}\t",
}
_BY_SUFFIX = {
    "Toolbox": "sfm",
    "CoNLL-U": "conllu",
    "CoNLL": "conll",
    "FLEx": "flextext",
    "LIFT": "lift",
    "ELAN": "eaf pfsx",
    "a FLEx project": "fwdata fwbackup",
    "USFM": "usfm",
    "an archive of another kind": "7z rar zst",
    "EPUB": "epub",
    TABLE: "csv tsv xls xlsx ods",
    "a word processor's document": "doc docx odt",
    "PDF": "pdf",
    "RTF": "rtf",
    "JSON": "json jsonl",
    "YAML": "yml yaml",
    "XML": "xml dtd svg",
    "HTML": "htm html",
    "LaTeX": "tex bib",
    "source code": "sql py sh",
}
_SPEAKER = re.compile(r"^[^\t]{1,30}:\t")
_LEIPZIG_TABLE = re.compile(r"(^|-)(words|sources|meta|co_[ns]|inv_(w|so))\.txt$")


def recognise(name: str, head: str) -> str:
    """The name of the file's format."""
    if not head.strip():
        return "text"
    if declared := _declared(head):
        return declared
    suffix = PurePosixPath(name).suffix.lower()[1:]
    named = next((format for format, suffixes in _BY_SUFFIX.items() if suffix in suffixes.split()), None)
    if "\0" in head:  # in a .txt file this is UTF-16 without its mark, which the reader explains
        return named or ("text" if suffix == "txt" else "a binary file")
    lines = [line for line in head.splitlines() if line.strip()]
    if annotated := _annotated(lines):
        return annotated
    rows = numbered.numbered_rows(name, head)
    if named and not (rows and (suffix == "tsv" or numbered.SENTENCES.search(name))):
        return named
    if "postagged" in name.lower() or (rows and _LEIPZIG_TABLE.search(name)):
        return COMPANION
    if UKWABELANA.search(name):
        return "Ukwabelana"
    if "CORP.NCHLT" in name or re.search(r"Attribute work to: .*CTexT|<fn>.*</fn>", head):
        return "NCHLT"
    if not rows:
        return TABLE if _has_columns(lines) else "text"
    if _most([row.has_more_columns for row in rows]):
        return TABLE
    return "verses" if _most([row.is_verse for row in rows]) else "Leipzig"


def _declared(head: str) -> str | None:
    """The format that the file's first characters announce."""
    if (root := _ROOT.match(head)) and root[1] in _BY_ROOT:
        return _BY_ROOT[root[1]]
    return next((format for format, start in _BY_OPENING.items() if re.match(start, head)), None)


def _annotated(lines: list[str]) -> str | None:
    """The format of lines that are a treebank's tokens or Toolbox's fields."""
    fields = [bool(FIELD.match(line)) for line in lines]
    if _most(fields) or (fields[0] and sum(fields) > 1):
        return "Toolbox"
    tokens = [bool(TOKEN.match(line)) for line in lines if not line.startswith("#")]
    return "CoNLL-U" if _most(tokens) or any(line.startswith("# sent_id") for line in lines) else None


def _has_columns(lines: list[str]) -> bool:
    """Whether tabs part most lines into two runs of words, or into one number of cells."""
    rows = [_SPEAKER.sub("", line.strip()).split("\t") for line in lines]
    width = mode(map(len, rows))
    is_regular = width > 1 and len(rows) > 1 and _most([len(row) == width for row in rows])
    return is_regular or _most([sum(" " in cell.strip() for cell in row) > 1 for row in rows])


def _most(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)
