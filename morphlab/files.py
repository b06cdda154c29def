"""Writing files so that a crash leaves the old version or the new one, hashing them, and their encoding."""

import codecs
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a name to write a file or folder under. It becomes `path` once the block has succeeded."""
    partial, previous = (path.with_name(f".{state}-{path.name}") for state in ("partial", "previous"))
    path.parent.mkdir(parents=True, exist_ok=True)
    remove(partial)
    try:
        yield partial
        for written in partial.rglob("*") if partial.is_dir() else [partial]:
            if written.is_file():
                with written.open("r+b") as file:
                    os.fsync(file.fileno())
        if partial.is_dir() and path.exists():  # a folder cannot be renamed over, so the old one steps aside
            remove(previous)
            path.replace(previous)
        partial.replace(path)
        remove(previous)
    finally:
        remove(partial)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's byte-order mark states, if it has one."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else None


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256_json(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
