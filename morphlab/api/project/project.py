"""The project folder, which one process at a time has open."""

import json
import secrets
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Self

import regex
from filelock import FileLock, Timeout

from morphlab.api.completion.table import Reading, Table
from morphlab.api.project.importing import entries_of
from morphlab.api.project.live_table import ABOUT, ENTRIES, SOURCE, LiveTable
from morphlab.api.project.store import Store
from morphlab.core.errors import UserError
from morphlab.core.files import atomic, remove, write_text
from morphlab.core.model_folder import read_json, write_json
from morphlab.data.morphology.sheet import Sheet

FORMAT = 1
MANIFEST, LOCK = "project.json", ".lock"


class Listed(NamedTuple):
    id: str
    name: str
    changed: float
    """In seconds since 1970."""


class Project:
    def __init__(self, folder: Path) -> None:
        """Open a project, or start one in a new or empty folder."""
        self.folder = folder = folder.expanduser().absolute()
        _check(folder)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._claim = FileLock(folder / LOCK, blocking=False, thread_local=False)
        try:
            self._claim.acquire()
        except Timeout:
            raise UserError(f"{folder} is open in another workbench. Use that one, or stop it.") from None
        if not (folder / MANIFEST).exists():
            write_text(folder / MANIFEST, json.dumps({"format": FORMAT}))
        self.scratch = folder / ".scratch"
        """For files that are of no use once the project is closed."""
        remove(self.scratch)
        self.scratch.mkdir()
        self._open, self._lock = dict[str, LiveTable](), Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        remove(self.scratch)
        self._claim.release()

    def tables(self) -> list[Listed]:
        """List the tables, the last changed first."""
        found = (
            Listed(path.parent.name, read_json(path.with_name(ABOUT))["name"], path.stat().st_mtime)
            for path in self.folder.glob(f"tables/[!.]*/{ENTRIES}")
        )
        return sorted(found, key=lambda table: -table.changed)

    def table(self, id: str) -> LiveTable:
        with self._lock:
            if id not in self._open:
                if all(table.id != id for table in self.tables()):
                    raise UserError("The project has no such table. Choose one under Start.")
                self._open[id] = LiveTable(self.folder / "tables" / id)
            return self._open[id]

    def draft(self, name: str, content: bytes | None, reading: Reading) -> tuple[str, Sheet | None]:
        """Make a table from a file's content, or an empty one. It joins the project when it is kept."""
        id, name, sheet = secrets.token_hex(4), safe_name(name), None
        for earlier in self.scratch.glob("draft-*"):
            remove(earlier)
        with atomic(self.scratch / f"draft-{id}") as folder:
            (folder / SOURCE).mkdir(parents=True)
            if content is not None:
                (folder / SOURCE / name).write_bytes(content)
                sheet = Table(folder / SOURCE / name, **reading).sheet
            write_json(folder / ABOUT, {"name": Path(name).stem if sheet else name, "reading": reading})
            Store(folder / ENTRIES).create(entries_of(sheet) if sheet else {})
        return id, sheet

    def keep(self, id: str) -> None:
        if not (id.isalnum() and (draft := self.scratch / f"draft-{id}").is_dir()):
            raise UserError("Another file has been opened since. Open this one again.")
        (self.folder / "tables").mkdir(exist_ok=True)
        draft.rename(self.folder / "tables" / id)

    def set_aside(self, folder: Path) -> None:
        """Take a table or a survey out of the project. Its folder is moved to `removed`, and not deleted."""
        with self._lock:
            (removed := self.folder / "removed" / folder.parent.name).mkdir(parents=True, exist_ok=True)
            folder.rename(removed / folder.name)
            self._open.pop(folder.name, None)


def safe_name(name: str) -> str:
    """Return a name that is one plain, visible file on any system."""
    plain = regex.sub(r"[^\w\p{M} .,()+'-]", "_", name)[-60:].strip(" .")
    return f"_{plain}" if regex.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d|-?)(\.|$)", plain) else plain


def _check(folder: Path) -> None:
    if not (folder / MANIFEST).is_file():
        if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
            raise UserError(
                f"{folder} is not a project. Name a new or empty folder, and open your table in the page."
            )
        return
    try:
        newer = read_json(folder / MANIFEST)["format"] > FORMAT
    except (ValueError, KeyError, TypeError):
        raise UserError(
            f"{folder / MANIFEST} is damaged, or is not morphlab's. Name another folder."
        ) from None
    if newer:
        raise UserError(f"{folder} was made by a newer morphlab. Upgrade to open it.")
