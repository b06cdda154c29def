"""A corpus folder: a manifest, and for each split a JSON Lines file with one document a line."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self

from morphlab.core.errors import UserError
from morphlab.core.files import sha256
from morphlab.core.kinds import kind

Split = Literal["train", "validation"]
SPLITS: tuple[Split, ...] = ("train", "validation")
MANIFEST = "corpus.json"
FORMAT = "morphlab-corpus"
VERSION = 1
PART_LINES = 500
BUILD_HINT = "Build one with `morphlab corpus SOURCE... --out DIR`."


@dataclass(frozen=True)
class Document:
    """Lines that belong together. A long document comes as parts with one id, so that none fills memory."""

    id: str
    source: str
    lines: list[str]

    def with_lines(self, lines: list[str]) -> "Document":
        return Document(self.id, self.source, lines)


@dataclass
class Size:
    sentences: int = 0
    words: int = 0

    def add(self, line: str) -> None:
        """Count a line whose words are parted by single spaces."""
        self.sentences += 1
        self.words += line.count(" ") + 1


@dataclass
class Source(Size):
    """A row of the corpus's table. `sentences` and `words` count what was kept."""

    name: str = ""
    format: str = ""
    read: Size = field(default_factory=Size)
    removed: dict[str, Size] = field(default_factory=dict)


@dataclass(frozen=True)
class Corpus:
    path: Path
    lang: str
    cleaned: bool
    sources: list[Source]
    sizes: dict[str, Size]
    hashes: dict[str, str]

    @classmethod
    @kind("corpus")
    def open(cls, path: str | Path) -> Self:
        path = Path(path)
        manifest = read_manifest(path)
        if manifest is None:
            problem = "is not a corpus folder" if path.exists() else "does not exist"
            raise UserError(f"{path} {problem}. {BUILD_HINT}")
        if manifest.get("version") != VERSION:
            raise UserError(
                f"{path} is a corpus of format version {manifest.get('version')}, "
                f"and this morphlab reads version {VERSION}. {BUILD_HINT}"
            )
        try:
            return cls(
                path,
                manifest["lang"],
                manifest["cleaned"],
                [_source(**source) for source in manifest["sources"]],
                {split: Size(**manifest["sizes"][split]) for split in SPLITS},
                {split: _hash(split_file(path, split), **manifest["files"][split]) for split in SPLITS},
            )
        except (KeyError, TypeError, FileNotFoundError) as error:
            raise UserError(f"The corpus {path} is damaged ({error}). {BUILD_HINT}") from error

    def documents(self, split: Split) -> Iterator[Document]:
        return read_documents(split_file(self.path, split))

    def all_documents(self) -> Iterator[Document]:
        return (document for split in SPLITS for document in self.documents(split))

    def lines(self, split: Split) -> Iterator[str]:
        return (line for document in self.documents(split) for line in document.lines)


def split_file(folder: Path, split: Split) -> Path:
    return folder / f"{split}.jsonl"


def concrete_file(folder: Path, split: Split) -> Path:
    return folder / f"{split}.concrete.gz"


def parts(id: str, source: str, lines: Iterable[str]) -> Iterator[Document]:
    rest = iter(lines)
    while part := list(islice(rest, PART_LINES)):
        yield Document(id, source, part)


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Document], None]]:
    """Yield a function that adds a document to the file, unless it has no lines."""
    encoder = json.JSONEncoder(ensure_ascii=False)
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:

        def write(document: Document) -> None:
            if document.lines:
                file.write(encoder.encode(vars(document)) + "\n")

        yield write


def read_documents(path: Path) -> Iterator[Document]:
    with path.open("rb") as file:
        for number, record in enumerate(file, 1):
            try:
                yield Document(**json.loads(record))
            except (ValueError, TypeError) as error:
                raise UserError(f"{path}, line {number}: the corpus is damaged. {BUILD_HINT}") from error


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The manifest, or None if the folder is not a corpus."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    return manifest if isinstance(manifest, dict) and manifest.get("format") == FORMAT else None


def write_manifest(
    folder: Path, lang: str, cleaned: bool, sources: Iterable[Source], sizes: dict[Split, Size]
) -> None:
    files = {split: split_file(folder, split) for split in SPLITS}
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "lang": lang,
        "cleaned": cleaned,
        "sources": [asdict(source) for source in sources],
        "sizes": {split: asdict(size) for split, size in sizes.items()},
        "files": {split: {"digest": sha256(file), "stamp": _stamp(file)} for split, file in files.items()},
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _source(read: dict[str, int], removed: dict[str, dict[str, int]], **rest: Any) -> Source:
    return Source(read=Size(**read), removed={why: Size(**size) for why, size in removed.items()}, **rest)


def _stamp(file: Path) -> list[int]:
    status = file.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _hash(file: Path, digest: str, stamp: list[int]) -> str:
    """The file's digest: the recorded one, unless something has touched the file since."""
    return digest if _stamp(file) == stamp else sha256(file)
