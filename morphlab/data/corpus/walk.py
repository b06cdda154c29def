"""Walking files, folders and archives, however nested, to the documents in them."""

import bz2
import gzip
import io
import logging
import lzma
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from morphlab.core.errors import UserError
from morphlab.data.corpus.formats import READERS
from morphlab.data.corpus.members import choose_members, is_hidden
from morphlab.data.corpus.recognition import COMPANION, TABLE, recognise
from morphlab.data.corpus.store import Document, parts
from morphlab.data.corpus.texts import opening

log = logging.getLogger(__name__)

MAX_ROWS = 20
MAX_DEPTH = 8
MAX_NAMED = 5
HEAD_BYTES = 16_384
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz)$", re.IGNORECASE)
_DAMAGE = (OSError, EOFError, ValueError, ParseError, zlib.error, lzma.LZMAError, tarfile.TarError)
_ZIP_DAMAGE = (zipfile.BadZipFile, RuntimeError)  # the second for a password or an unknown compression
_NO_SENTENCES = {
    "Toolbox": r"Toolbox with no \tx, \t or \xv field",
    "LIFT": "LIFT with no examples",
    "FLEx": "FLEx with no phrases",
}
_NEXT_STEP = {
    "ELAN": "ELAN does not mark which tiers are vernacular, so export those alone as plain text.",
    _NO_SENTENCES["Toolbox"]: r"If another field holds the sentences, rename it to \tx.",
    TABLE: "Save the column of sentences alone as UTF-8 .txt.",
    "a FLEx project": "In FLEx, export the texts as FLExText or the lexicon as LIFT.",
    "an archive of another kind": "Unpack it, and give the folder.",
}

type Skipped = dict[str, list[str]]
"""The names of files that gave no text, under what they are."""


def read_sources(
    paths: Sequence[Path], out: Path, taken: Iterable[str] = ()
) -> Iterator[tuple[str, Document]]:
    """Every document, with its format.

    A small folder's files are a source each, and a large folder is one. No source gets a name in `taken`.
    """
    for path in paths:
        if not path.exists():
            raise UserError(f"{path} does not exist. Give text files, or folders or archives of them.")
    done = {out.resolve(), *out.resolve().glob("*")}  # an earlier build may lie inside a source folder
    names = set(taken)
    for path in paths:
        log.info("Reading %s", path)
        skipped: Skipped = {}
        files = _files(path, done, skipped)
        rows = (
            {path.resolve().name: files} if len(files) > MAX_ROWS else {n: {n: f} for n, f in files.items()}
        )
        found = False
        for row, members in rows.items():
            source = next(n for n in chain([row], (f"{row} ({i})" for i in count(2))) if n not in names)
            names.add(source)
            for name, file in members.items():
                with file.open("rb") as stream:
                    for item in _Walk(source, skipped).read(name, stream):
                        found = True
                        yield item
        _report(path, skipped, found)


def _report(path: Path, skipped: Skipped, found: bool) -> None:
    """Name what was skipped, and refuse a source that held nothing else."""
    lists = []
    for what, names in skipped.items():
        more = f" and {len(names) - MAX_NAMED:,} more" if names[MAX_NAMED:] else ""
        lists.append(f"{', '.join(names[:MAX_NAMED])}{more} ({what})")
    if skipped and not found:
        step = next(filter(None, map(_NEXT_STEP.get, skipped)), "Save the sentences as UTF-8 .txt.")
        raise UserError(f"Found no text in a format that morphlab reads: {'; '.join(lists)}. {step}")
    if not found:
        log.warning("%s adds no text: it is empty, or was read already.", path)
    for listed in lists:
        log.warning("Skipped %s", listed)


def _files(path: Path, done: set[Path], skipped: Skipped) -> dict[str, Path]:
    """The files to read under `path`, by name. They join `done`, so that links bring none in twice."""
    names = {path.name: path}
    if path.is_dir():
        loops = set(path.resolve().parents)
        below = sorted(file.relative_to(path).as_posix() for file in _descend(path, done, loops))
        names = {name: path / name for name in _choose(below, skipped)}
    files = {}
    for name, file in names.items():
        if not file.exists():
            skipped.setdefault("a broken link", []).append(name)
        elif file.resolve() not in done:
            done.add(file.resolve())
            files[name] = file
    return files


def _descend(folder: Path, done: set[Path], loops: set[Path]) -> Iterator[Path]:
    """The files below a folder, following every link that does not lead back up to one of `loops`."""
    done.add(folder.resolve())
    for entry in sorted(folder.iterdir()):
        if entry.is_file() or not entry.exists():
            yield entry
        elif entry.is_dir() and not is_hidden(entry.name):
            target = entry.resolve()
            if target not in done and target not in loops:
                yield from _descend(entry, done, loops)


def _choose(names: Sequence[str], skipped: Skipped) -> list[str]:
    visible = [name for name in names if not is_hidden(name)]
    chosen = choose_members(visible)
    if companions := sorted(set(visible) - set(chosen)):
        skipped.setdefault(COMPANION, []).extend(companions)
    return chosen


class _Walk:
    """Reads one source's files and whatever they hold, and notes in `skipped` what gives no text."""

    def __init__(self, source: str, skipped: Skipped) -> None:
        self.source, self.skipped = source, skipped

    def read(self, name: str, stream: IO[bytes], depth: int = 0) -> Iterator[tuple[str, Document]]:
        suffix = Path(name).suffix.lower()
        with _explained(name):
            if depth > MAX_DEPTH:
                raise ValueError(f"archives are nested more than {MAX_DEPTH} deep")
            if suffix == ".zip" or _TAR.search(name):
                members = self._zip(stream, depth) if suffix == ".zip" else self._tar(stream)
                for member, content in members:
                    yield from self.read(f"{name}/{member.removeprefix('./')}", content, depth + 1)
            elif suffix in _DECOMPRESSORS:
                with _DECOMPRESSORS[suffix](stream) as content:
                    yield from self.read(name[: -len(suffix)], content, depth + 1)
            else:
                yield from self._documents(name, stream)

    def _documents(self, name: str, stream: Any) -> Iterator[tuple[str, Document]]:
        buffered = io.BufferedReader(stream, HEAD_BYTES)
        format = recognise(Path(name).name, opening(buffered))
        if format not in READERS:
            self.skipped.setdefault(format, []).append(name)
            return
        found = False
        for text in READERS[format](buffered):
            id = text.id if text.source else f"{name}#{text.id}".removesuffix("#")
            for document in parts(id, text.source or self.source, text.lines):
                if any(map(str.strip, document.lines)):
                    found = True
                    yield format, document
        if not found and format in _NO_SENTENCES:
            self.skipped.setdefault(_NO_SENTENCES[format], []).append(name)

    def _zip(self, stream: IO[bytes], depth: int) -> Iterator[tuple[str, IO[bytes]]]:
        with TemporaryFile() as copy:
            if depth:  # each seek backwards in a compressed stream would decompress it from the start
                shutil.copyfileobj(stream, copy)
            with zipfile.ZipFile(copy if depth else stream) as archive:
                names = sorted(member.filename for member in archive.infolist() if _is_file(member))
                for name in _choose(names, self.skipped):
                    with archive.open(name) as content:
                        yield name, content

    def _tar(self, stream: IO[bytes]) -> Iterator[tuple[str, Any]]:
        with tarfile.open(fileobj=stream) as archive:
            members = {member.name: member for member in archive if member.isfile()}
            for name in _choose(list(members), self.skipped):
                yield name, archive.extractfile(members[name])


def _is_file(member: zipfile.ZipInfo) -> bool:
    """Whether the member is neither a folder nor a link, whose content would be the name of its target."""
    return not (member.is_dir() or stat.S_ISLNK(member.external_attr >> 16))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise UserError(f"{name} is not UTF-8 text. Save it as UTF-8, or convert it with iconv.") from error
    except (*_DAMAGE, *_ZIP_DAMAGE) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"Cannot read {name}: {cause}. Repair the file, or download it again.") from error
