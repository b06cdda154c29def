"""A run's folder: named for what decides its result, and used by one process at a time."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from morphlab.errors import UserError
from morphlab.files import remove, sha256_json, write_text

FORMAT = 1
IDENTITY, LOCK = "run.json", ".lock"


def digest(identity: dict[str, Any]) -> str:
    return sha256_json(identity)[:10]


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def config(self) -> Path:
        return self.path / "config.yaml"

    @property
    def metrics(self) -> Path:
        """Written last: a run that has it is finished."""
        return self.path / "metrics.json"

    @property
    def model(self) -> Path:
        return self.path / "model"

    @property
    def predictions(self) -> Path:
        return self.path / "predictions"

    @property
    def checkpoints(self) -> Path:
        return self.path / "checkpoints"

    @property
    def curves(self) -> Path:
        return self.path / "curves.csv"

    @contextmanager
    def claim(self, identity: dict[str, Any]) -> Iterator[None]:
        """Hold the folder for the run with this identity. If it fails with nothing saved, nothing is left."""
        if self.path.exists() and not (self.path / IDENTITY).exists() and self._foreign():
            raise UserError(
                f"{self.path} exists and is not a run folder. Choose a new or empty one with out=."
            )
        created = not self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / LOCK, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise UserError(
                f"{self.path} is in use by another run. Wait for it, or choose another out=."
            ) from None
        try:
            if self._holds_work():
                self._check(identity)
            else:
                write_text(
                    self.path / IDENTITY, json.dumps({"format": FORMAT, "identity": identity}, indent=1)
                )
            yield
        finally:
            unused = created and not self._holds_work()
            for path in self.path.iterdir() if unused else ():
                if path.name != LOCK:
                    remove(path)
            lock.release()
            if unused:  # only now, since Windows cannot delete an open file
                with suppress(OSError):
                    remove(self.path / LOCK)
                    self.path.rmdir()

    def _foreign(self) -> bool:
        return not self.path.is_dir() or any(not file.name.startswith(".") for file in self.path.iterdir())

    def _holds_work(self) -> bool:
        saved = (self.metrics, self.model, self.predictions, *self.checkpoints.glob("[!.]*"))
        return any(path.exists() for path in saved)

    def _check(self, identity: dict[str, Any]) -> None:
        try:
            stored = json.loads((self.path / IDENTITY).read_bytes())["identity"]
        except (ValueError, KeyError, TypeError):
            raise UserError(f"{self.path / IDENTITY} is damaged. Choose another folder with out=.") from None
        changes = [
            f"the {key.removeprefix('hash.')} data has changed"
            if key.startswith("hash.")
            else f"{key} was {stored.get(key)} and is now {identity.get(key)}"
            for key in sorted(stored.keys() | identity.keys())
            if stored.get(key) != identity.get(key)
        ]
        if changes:
            raise UserError(
                f"{self.path} holds a different run: {'; '.join(changes[:4])}. "
                "Choose another folder with out=, or leave out= off to get a new one."
            )
