"""Guarding the folder that a build writes: against a second build, and against the loss of what it holds."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from morphlab.core.errors import UserError
from morphlab.core.files import recover
from morphlab.data.corpus import store
from morphlab.data.corpus.markup import strip_markup
from morphlab.data.corpus.repeats import Repeats
from morphlab.data.corpus.store import SPLITS, Corpus, Document

log = logging.getLogger(__name__)


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Hold `out` against other builds, and clear up after any that was killed."""
    folder = out.resolve()
    lock = FileLock(folder.with_name(f".{folder.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"Another build is writing {out}. Wait for it, or choose another --out.") from None
    try:
        recover(folder)
        check_replaceable(out)
        yield
    finally:
        with suppress(PermissionError):  # Windows deletes it on release instead
            Path(lock.lock_file).unlink(missing_ok=True)
        lock.release()


def check_replaceable(out: Path) -> None:
    """Refuse a folder that holds anything but a corpus."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if store.read_manifest(out) is None:
        raise UserError(f"{out} exists and is not a corpus. Give --out a new or empty folder.")
    own = {name(out, split) for split in SPLITS for name in (store.split_file, store.concrete_file)}
    own |= {out / store.MANIFEST, out / ".DS_Store"}
    if other := min(set(out.iterdir()) - own, default=None):
        raise UserError(f"Rebuilding {out} would delete {other}. Move that away, or give --out a new folder.")


def check_nothing_lost(out: Path, documents: Iterable[Document], index: Path) -> None:
    """Refuse to replace the corpus in `out` by documents that lack its text.

    An edited source may lack some: it is one that keeps its name and at least half of its lines.
    """
    names = set()
    held: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    with closing(Repeats(index)) as read:
        for document in documents:
            names.add(document.source)
            for line in document.lines:
                read.is_new(strip_markup(line) or line)
        try:
            for document in Corpus.open(out).all_documents():
                held[document.source] += len(document.lines)
                lost[document.source] += sum((strip_markup(old) or old) not in read for old in document.lines)
        except UserError as error:
            raise UserError(f"Cannot read the corpus in {out}. To discard it, pass --replace.") from error
    if gone := [name for name in +lost if name not in names or 2 * lost[name] > held[name]]:
        raise UserError(
            f"This build would lose {lost.total():,} of the {held.total():,} sentences in {out}, "
            f"from {', '.join(gone[:3])}{', ...' if gone[3:] else ''}. "
            f"To add to it, give {out} as a source too. To discard its text, pass --replace."
        )
    for name, count in (+lost).items():
        log.warning(
            "%s has changed: %d of the sentences that it gave before are no longer in it.", name, count
        )
