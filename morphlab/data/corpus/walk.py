"""Walking files, folders and archives, however nested, to the documents in them."""

import bz2
import gzip
import io
import logging
import lzma
import re
import shutil
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from morphlab.core.errors import UserError
from morphlab.data.corpus.formats import READERS, recognise
from morphlab.data.corpus.members import choose_members, is_hidden
from morphlab.data.corpus.store import Document, parts

log = logging.getLogger(__name__)

MAX_ROWS = 20
MAX_DEPTH = 8
HEAD_BYTES = 4096
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz)$", re.IGNORECASE)
_DAMAGE = (OSError, EOFError, ValueError, ParseError, zlib.error, lzma.LZMAError, tarfile.TarError)
_ZIP_DAMAGE = (zipfile.BadZipFile, RuntimeError)  # the second for a password or an unknown compression


def read_sources(paths: Sequence[Path], out: Path) -> Iterator[tuple[str, Document]]:
    """Every document, with its format. A small folder's files are a source each; a large folder is one."""
    for path in paths:
        if not path.exists():
            raise UserError(f"{path} does not exist. Give text files, or folders or archives of them.")
    done = set(out.resolve().glob("*"))  # an earlier build may lie inside a source folder
    taken: Counter[str] = Counter()
    for path in paths:
        log.info("Reading %s", path)
        skipped: list[str] = []
        files = {name: file for name, file in _files(path, skipped).items() if file.resolve() not in done}
        done.update(file.resolve() for file in files.values())
        rows = (
            {path.resolve().name: files} if len(files) > MAX_ROWS else {n: {n: f} for n, f in files.items()}
        )
        found = False
        for row, members in rows.items():
            taken[row] += 1
            source = row if taken[row] == 1 else f"{row} ({taken[row]})"
            for name, file in members.items():
                with file.open("rb") as stream:
                    for item in _Walk(source, skipped).read(name, stream):
                        found = True
                        yield item
        if skipped and not found:
            raise UserError(f"{path} holds no text in a format that morphlab reads. Save it as UTF-8 .txt.")
        if not found:
            log.warning("%s adds no text: it is empty, or was read already.", path)
        if skipped:
            listed = ", ".join(skipped[:5]) + (", ..." if len(skipped) > 5 else "")
            log.info("Skipped as not running text (%d): %s", len(skipped), listed)


def _files(path: Path, skipped: list[str]) -> dict[str, Path]:
    if not path.is_dir():
        return {path.name: path}
    names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    return {name: path / name for name in _choose(names, skipped, is_archive=False)}


def _choose(names: Sequence[str], skipped: list[str], is_archive: bool) -> list[str]:
    visible = [name for name in names if not is_hidden(name)]
    chosen = choose_members(visible, is_archive)
    skipped.extend(sorted(set(visible) - set(chosen)))
    return chosen


class _Walk:
    def __init__(self, source: str, skipped: list[str]) -> None:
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
        format = recognise(Path(name).name, buffered.peek(HEAD_BYTES))
        if format is None:
            self.skipped.append(name)
            return
        for text in READERS[format](buffered):
            id = text.id if text.source else f"{name}#{text.id}".removesuffix("#")
            for document in parts(id, text.source or self.source, text.lines):
                yield format, document

    def _zip(self, stream: IO[bytes], depth: int) -> Iterator[tuple[str, IO[bytes]]]:
        with TemporaryFile() as copy:
            if depth:  # each seek backwards in a compressed stream would decompress it from the start
                shutil.copyfileobj(stream, copy)
            with zipfile.ZipFile(copy if depth else stream) as archive:
                names = sorted(member.filename for member in archive.infolist() if not member.is_dir())
                for name in _choose(names, self.skipped, is_archive=True):
                    with archive.open(name) as content:
                        yield name, content

    def _tar(self, stream: IO[bytes]) -> Iterator[tuple[str, Any]]:
        with tarfile.open(fileobj=stream) as archive:
            members = {member.name: member for member in archive if member.isfile()}
            for name in _choose(list(members), self.skipped, is_archive=True):
                yield name, archive.extractfile(members[name])


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise UserError(f"{name} is not UTF-8 text. Save it as UTF-8, or convert it with iconv.") from error
    except (*_DAMAGE, *_ZIP_DAMAGE) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"Cannot read {name}: {cause}. Repair the file, or download it again.") from error
