"""A project's texts, the corpus that is built from them, and the filler that knows it."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from threading import RLock

from morphlab.api import fillers
from morphlab.api.frames import FrameFiller
from morphlab.api.project.project import safe_name
from morphlab.core.errors import UserError
from morphlab.core.files import atomic, recover, remove
from morphlab.core.model_folder import read_json
from morphlab.data.corpus.build import build_corpus
from morphlab.data.corpus.store import Corpus
from morphlab.data.tables.write import write_bytes

LEARNED = "corpus-hashes.json"
"""In a trained filler's folder: which corpus it learned from."""


class Texts:
    def __init__(self, project: Path) -> None:
        self._files, self._corpus, self.trained = project / "texts", project / "corpus", project / "filler"
        self._filler: FrameFiller | None = None
        self._lock = RLock()
        recover(self._corpus)
        recover(self.trained)

    def names(self) -> list[str]:
        return sorted(path.name for path in self._files.glob("[!.]*"))

    def corpus(self) -> Corpus | None:
        return Corpus.open(self._corpus) if self._corpus.exists() else None

    def is_learned(self) -> bool:
        """Whether a filler has been trained on the texts as they are now."""
        corpus = self.corpus()
        return bool(corpus and self.trained.exists() and read_json(self.trained / LEARNED) == corpus.hashes)

    def add(self, name: str, content: bytes) -> None:
        """Keep a copy of a file, unless no sentences can be read from it."""
        with self._lock:
            if (path := self._files / safe_name(name)).exists():
                raise UserError(
                    f"There is a text called {path.name} already. Remove it, or rename the new one."
                )
            write_bytes(path, content)
            try:
                self._build(self.names())
            except BaseException:
                path.unlink()
                raise

    def remove(self, name: str) -> None:
        with self._lock:
            if name not in (names := self.names()):
                raise UserError(f"There is no text called {name}.")
            self._build([other for other in names if other != name])
            (self._files / name).unlink()

    def copy_corpus(self, to: Path) -> None:
        """Make a copy to train on, which later changes to the texts leave alone."""
        with self._lock:
            if not self._corpus.exists():
                raise UserError("Add a text first.")
            shutil.copytree(self._corpus, to)

    def adopt(self, model: Path) -> None:
        """Move a trained filler into the project, in place of any earlier one."""
        with self._lock, atomic(self.trained) as folder:
            model.rename(folder)
            self._filler = None

    def filler(self) -> FrameFiller:
        """Return the trained filler, or until there is one, a filler that counts neighbouring words."""
        with self._lock:
            if not self._corpus.exists():
                raise UserError("Add a text first, under Frames.")
            self._filler = self._filler or FrameFiller(
                fillers.trained(self.trained, "cpu")
                if self.trained.exists()
                else fillers.counts(str(self._corpus))
            )
            return self._filler

    def _build(self, names: list[str]) -> None:
        if names:
            clean = find_spec("pycld2") is not None
            sources = [self._files / name for name in names]
            build_corpus(sources, self._corpus, None if clean else "und", clean, replace=True)
        else:
            remove(self._corpus)
            remove(self.trained)
        self._filler = None
