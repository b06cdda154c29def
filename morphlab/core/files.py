"""Writing files so that a crash leaves the old version or the new one, hashing them, and their encoding."""

import codecs
import glob
import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a name to write a file or folder under. It becomes `path` once the block has succeeded."""
    token = secrets.token_hex(4)
    partial, previous = (path.with_name(f".{state}-{token}-{path.name}") for state in ("partial", "previous"))
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield partial
        for written in partial.rglob("*") if partial.is_dir() else [partial]:
            if written.is_file():
                with written.open("r+b") as file:
                    os.fsync(file.fileno())
                if written != partial:  # safetensors makes its files private, whatever the umask
                    written.chmod(partial.stat().st_mode & 0o666)
        if partial.is_dir() and path.exists():  # a folder cannot be renamed over, so the old one steps aside
            path.replace(previous)
        partial.replace(path)
        remove(previous)
    finally:
        remove(partial)


def recover(path: Path) -> None:
    """Undo what killed writers of `path` left behind. The caller must hold a lock against other writers."""
    for state in ("previous", "partial"):
        for left in path.parent.glob(f".{state}-????????-{glob.escape(path.name)}"):
            if state == "previous" and not path.exists():
                left.replace(path)
            else:
                remove(left)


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
