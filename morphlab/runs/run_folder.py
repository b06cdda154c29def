"""A run's folder: named for what decides its result, and used by one process at a time."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from morphlab.core.errors import UserError
from morphlab.core.files import recover, remove, write_text
from morphlab.runs.identity import Identity, differences, newer_recipes, upgraded

log = logging.getLogger(__name__)

FORMAT = 2
IDENTITY, LOCK = "run.json", ".lock"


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

    def identity(self) -> Identity | None:
        """Read what identifies the run, in today's format. None if it cannot be read."""
        try:
            stored = json.loads((self.path / IDENTITY).read_bytes())
            return upgraded(stored["identity"], stored["format"]) if stored["format"] <= FORMAT else None
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    @contextmanager
    def claim(self, identity: Identity) -> Iterator[None]:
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
            for path in (
                self.model,
                *(self.checkpoints / f"{name}.ckpt" for name in ("last", "fit-2", "fit-3")),
            ):
                recover(path)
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

    def _check(self, identity: Identity) -> None:
        stored = self.identity()
        if stored is None:
            raise UserError(
                f"{self.path / IDENTITY} is damaged, or from a newer morphlab. Choose another out=."
            )
        keys = differences(stored, identity)
        if code := newer_recipes(stored, identity):
            raise UserError(
                f"{self.path} was made with an older recipe: {code[0]} was {stored[code[0]]}, and the recipe "
                f"is newer now ({identity[code[0]]}). The run is left as it is, and a finished one still "
                "predicts and reports. To train anew, choose another folder with out=, or leave out= off."
            )
        changes = [
            f"the {key.removeprefix('hash.')} data has changed"
            if key.startswith("hash.")
            else f"{key} was {stored.get(key)} and is now {identity.get(key)}"
            for key in keys
        ]
        if changes:
            raise UserError(
                f"{self.path} holds a different run: {'; '.join(changes[:4])}. "
                "Choose another folder with out=, or leave out= off to get a new one."
            )


def find(path: Path, identity: Identity) -> RunFolder:
    """Return the folder at `path`, or one beside it that holds this run under an earlier name."""
    if not path.exists():
        for other in sorted(path.parent.glob(f"{path.name.rpartition('-')[0]}-??????????")):
            if (stored := RunFolder(other).identity()) is None:
                continue
            if not (keys := differences(stored, identity)):
                return RunFolder(other)
            if keys == newer_recipes(stored, identity):
                log.info("%s has these settings, but the recipe is newer now. It is left as it is.", other)
    return RunFolder(path)
