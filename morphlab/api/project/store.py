"""A grid and the history of its edits in SQLite. A write that has returned is on the disk."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from morphlab.api.project.grid import Changes, Entry, Grid

SCHEMA = """
CREATE TABLE entries (row, col, forms, status, PRIMARY KEY (row, col)) WITHOUT ROWID;
CREATE TABLE steps (number INTEGER PRIMARY KEY, before, after);
CREATE TABLE history (revision, done, steps);
INSERT INTO history VALUES (0, 0, 0);
"""


class History(NamedTuple):
    revision: int
    """Rises with every edit, undo and redo."""
    done: int
    steps: int
    """Those after the first `done` have been undone."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self, entries: Changes) -> None:
        with closing(sqlite3.connect(self.path)) as database, database:
            database.executescript(SCHEMA)
            _write(database, entries)

    def read(self) -> tuple[Grid, History]:
        with self._transaction() as database:
            entries: Changes = {
                (row, column): Entry(tuple(forms.split("\t")) if forms else (), status)
                for row, column, forms, status in database.execute("SELECT * FROM entries")
            }
            return Grid().changed(entries), History(*database.execute("SELECT * FROM history").fetchone())

    def record(self, before: Changes, after: Changes, history: History) -> History:
        """Make a new step, in place of any that were undone."""
        number = history.done + 1
        with self._transaction() as database:
            database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            database.execute("INSERT INTO steps VALUES (?, ?, ?)", (number, _dumped(before), _dumped(after)))
            return _advance(database, after, History(history.revision + 1, number, number))

    def travel(self, history: History, back: bool) -> tuple[Changes, History]:
        """Undo the last step that is done, or redo the next."""
        number, done = (history.done, history.done - 1) if back else (history.done + 1, history.done + 1)
        with self._transaction() as database:
            before, after = database.execute(
                "SELECT before, after FROM steps WHERE number = ?", (number,)
            ).fetchone()
            changes = _loaded(before if back else after)
            return changes, _advance(database, changes, History(history.revision + 1, done, history.steps))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.absolute().as_uri()}?mode=rw"  # which does not make a missing file anew
        with closing(sqlite3.connect(address, uri=True)) as database, database:
            database.execute("PRAGMA synchronous = EXTRA")
            yield database


def _advance(database: sqlite3.Connection, changes: Changes, history: History) -> History:
    _write(database, changes)
    database.execute("UPDATE history SET revision = ?, done = ?, steps = ?", history)
    return history


def _write(database: sqlite3.Connection, changes: Changes) -> None:
    kept = ((*place, "\t".join(entry.forms), entry.status) for place, entry in changes.items() if entry)
    database.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", kept)
    gone = (place for place, entry in changes.items() if not entry)
    database.executemany("DELETE FROM entries WHERE row = ? AND col = ?", gone)


def _dumped(changes: Changes) -> str:
    return json.dumps([*changes.items()])


def _loaded(text: str) -> Changes:
    return {(row, column): one and Entry(tuple(one[0]), one[1]) for (row, column), one in json.loads(text)}
