"""Writing a report's files without replacing any of the user's.

The page records a checksum of itself and of each plot and CSV table, so a later report knows which files
are still as they were written.
"""

import csv
import hashlib
import html
import logging
import re
from collections.abc import Mapping
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.core.files import atomic
from morphlab.runs.report.seen import MARK

PAGE = "report.html"
SIGNATURE = '<meta name="generator" content="morphlab">\n'
RECEIPT = re.compile(r'^<meta name="(?:plot|table)" content=".*">\n', re.MULTILINE)
SEAL = re.compile(r'^<meta name="checksum" content=".*">\n', re.MULTILINE)
FIGURE = re.compile(r"(\d+\.\d{1,4})?")

log = logging.getLogger(__name__)


class EarlierReport:
    """What the page in a folder, if there is one, says of the files that were written with it."""

    def __init__(self, page: Path) -> None:
        text = _text(page.read_bytes()) if page.is_file() else ""
        self.page, self.text = page, text if SIGNATURE in text[:200] else ""
        self.receipts = set(RECEIPT.findall(self.text))
        self.sealed = SEAL.search(self.text) is not None

    def wrote(self, path: Path) -> bool:
        """Whether a checksum shows that the file is untouched."""
        if path == self.page:
            return self.sealed and _sealed(SEAL.sub("", self.text)) == self.text
        return _receipt(path, path.read_bytes()) in self.receipts

    def records(self, table: Path) -> bool:
        """Whether the page has a checksum for a CSV file of this name."""
        start = _receipt(table, b"").rpartition(" ")[0] + " "
        return any(line.startswith(start) for line in self.receipts)

    def may_have_written(self, path: Path, new: bytes) -> bool:
        """Whether a file looks like the page or CSV table of a release that gave them no checksum."""
        if self.sealed or not self.text or path.is_dir():
            return False
        if path == self.page:
            return self.text.rstrip().endswith("</html>")
        if path.suffix.lower() != ".csv":
            return False
        rows, shown = _rows(path.read_bytes()), html.unescape(self.text)
        labels = (f"<bdi>{label}</bdi>" for row in rows[1:] for label in row[:3])
        return rows[:1] == _rows(new)[:1] and all(label in shown for label in labels)


def save(out: Path, page: str, files: Mapping[Path, bytes], named_table: Path | None = None) -> list[Path]:
    """Write the page and the files, or nothing if one of the user's is in the way.

    `named_table` is the CSV file that the user chose. It often outlives the page that recorded it, as in a
    fresh clone, so it is also replaced if its rows are a report's and the new table has a successor for each.
    """
    earlier = EarlierReport(out / PAGE)
    replaced = {_receipt(path, path.read_bytes()) for path in files if path.is_file()}
    # A table outlives its report, so its receipt is handed on.
    receipts = {line for line in earlier.receipts - replaced if line.startswith('<meta name="table"')}
    receipts |= {_receipt(path, content) for path, content in files.items()}
    page = _sealed(page.replace(SIGNATURE, SIGNATURE + "".join(sorted(receipts)), 1))
    files = {earlier.page: page.encode(), **files}

    def is_free(path: Path) -> bool:
        if not path.is_file():
            return not path.exists()
        old, new = path.read_bytes(), files[path]
        may_grow = path == named_table or (path.suffix == ".csv" and not earlier.sealed)
        return old == new or earlier.wrote(path) or (may_grow and _keeps_rows(old, new))

    def objection(path: Path) -> str:
        if path == named_table and path.is_file():
            if row := _own_row(path.read_bytes(), files[path]):
                return f"{path} (which has the row {','.join(row)})"
            return str(path) * earlier.records(path)
        return "" if earlier.may_have_written(path, files[path]) else str(path)

    unknown = [path for path in files if not is_free(path)]
    if taken := list(filter(None, map(objection, unknown))):
        raise UserError(
            f"The report would replace what may be your work: {', '.join(taken)}. Nothing was written. "
            "Move or delete each, or choose another place with --out or --csv."
        )
    for path in unknown:
        _keep_copy(path, out)
    # In this order, whatever an interruption leaves is either recorded by the page or about to be written.
    for path in [*out.glob("*.svg"), *out.glob("*.png")]:
        if path.is_file() and earlier.wrote(path) and not (path in files and path.is_symlink()):
            path.unlink()
    for path in sorted(files, key=lambda path: path.suffix.lower() != ".csv"):
        _write(path, files[path])
    return list(files)


def _receipt(path: Path, content: bytes) -> str:
    kind = "table" if path.suffix.lower() == ".csv" else "plot"
    return f'<meta name="{kind}" content="{html.escape(path.name)} {_digest(content)}">\n'


def _sealed(page: str) -> str:
    seal = f'<meta name="checksum" content="{_digest(page.encode())}">\n'
    return page.replace(SIGNATURE, SIGNATURE + seal, 1)


def _keeps_rows(old: bytes, new: bytes) -> bool:
    return set(map(tuple, _rows(old))) <= set(map(tuple, _rows(new)))


def _own_row(old: bytes, new: bytes) -> list[str] | None:
    """Find a row that the new table would not bring up to date, or whose figures no report wrote."""
    header, *rows = _rows(new)
    labels = header.index("split") + 1

    def name(row: list[str]) -> tuple[str, ...]:
        return row[0].removesuffix(MARK), *row[1:labels]

    names = set(map(name, rows))
    for row in _rows(old):
        written = len(row) == len(header) and all(map(FIGURE.fullmatch, row[labels:]))
        if row != header and not (written and name(row) in names):
            return row
    return None


def _keep_copy(path: Path, out: Path) -> None:
    content = path.read_bytes()
    copy = out / f"{path.stem}-{_digest(content)[:8]}{path.suffix}"
    _write(copy, content)
    log.info("%s has no checksum to show that it is unedited, so it is kept as %s.", path, copy)


def _write(path: Path, content: bytes) -> None:
    with atomic(path.resolve()) as partial:
        partial.write_bytes(content)


def _rows(content: bytes) -> list[list[str]]:
    return [row for row in csv.reader(_text(content).splitlines()) if row]


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
