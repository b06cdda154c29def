"""Start: making a table from a file, from the example or from nothing."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, cast

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Json

from morphlab.api.completion.table import Reading
from morphlab.api.project import example
from morphlab.api.project.editing import typed
from morphlab.api.project.grid import GAP
from morphlab.api.project.importing import entry_of
from morphlab.core.errors import UserError
from morphlab.data.morphology.markers import USUAL
from morphlab.data.morphology.sheet import Sheet
from morphlab.data.tables import read_table
from morphlab.web.bench import TheBench, TheTable, Upload
from morphlab.web.guard import MAX_UPLOAD
from morphlab.web.messages import noting, worded

SHOWN_ROWS, SHOWN_COLUMNS, MOST_COLUMNS = 6, 8, 20

router = APIRouter()


class Options(BaseModel):
    """Those of `Reading` that name no other file."""

    columns: list[str] | None = None
    encoding: str | None = None
    gap: list[str] | None = None
    none: list[str] | None = None
    variants: list[str] | None = None


@router.get("/project")
def project(bench: TheBench) -> dict[str, Any]:
    tables = [table._asdict() for table in bench.project.tables()]
    return {"folder": str(bench.project.folder), "tables": tables, "markers": USUAL, "maxUpload": MAX_UPLOAD}


@router.post("/drafts")
def read(
    bench: TheBench, content: Upload, name: str, options: Annotated[Json[Options], Query()]
) -> dict[str, Any]:
    """Say how a file is understood, or why it is not."""
    reading = cast(Reading, options.model_dump(exclude_none=True))
    try:
        with noting(bench.project.folder) as notes:
            id, sheet = bench.project.draft(name, content, reading)
    except UserError as error:
        head = _head(content, reading.get("encoding"), bench.project.scratch)
        return {"error": worded(str(error), bench.project.folder), "head": head}
    assert sheet
    document = sheet.document
    head = _trimmed([cells for _, cells in document.head[:SHOWN_ROWS]]) if document.kept else []
    layout = {"format": document.format, "sheet": document.dialect.sheet, "fields": document.fields}
    return {"id": id, "notes": notes, "head": head, **layout, **_preview(sheet)}


@router.post("/drafts/{id}")
def keep(bench: TheBench, id: str) -> None:
    bench.project.keep(id)


@router.post("/empty")
def empty(bench: TheBench, name: Annotated[str, Body(embed=True, min_length=1)]) -> str:
    id, _ = bench.project.draft(name, None, {})
    bench.project.keep(id)
    return id


@router.post("/example")
def from_example(bench: TheBench) -> str:
    id, _ = bench.project.draft("Example (Turkish verbs).csv", example.table().encode(), {})
    bench.project.keep(id)
    return id


@router.delete("/tables/{table_id}")
def set_aside(bench: TheBench, table: TheTable) -> None:
    bench.cancel(table.folder.name)
    bench.project.set_aside(table.folder)


def _preview(sheet: Sheet) -> dict[str, Any]:
    lexemes = list(islice(sheet.lexemes.values(), SHOWN_ROWS))
    tags = {cell: slot.tags for slots in lexemes for cell, slot in slots.items()}
    tags = dict(islice(tags.items(), SHOWN_COLUMNS))
    rows = [
        [
            next(iter(own.values())).lemma,
            *(typed(entry_of(own[c]) if c in own else GAP, sheet.markers) for c in tags),
        ]
        for own in lexemes
    ]
    counts = Counter("gaps" if slot.is_gap else "forms" if slot.forms else "none" for slot in sheet)
    counts.update(lemmas=len(sheet.lexemes), cells=len(sheet.holders))
    return {"tags": list(tags.values()), "rows": rows, "counts": counts}


def _head(content: bytes, encoding: str | None, scratch: Path) -> list[list[str]]:
    """Return the first rows of a file that was refused, if it has any."""
    with TemporaryDirectory(dir=scratch) as folder, suppress(UserError):
        (path := Path(folder, "table")).write_bytes(content)
        lines = read_table(path, encoding=encoding, is_table=lambda rows: True)
        return _trimmed([cells for _, cells in islice(lines, SHOWN_ROWS)])
    return []


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Return the rows if they have as many columns as a list of forms may have."""
    return (
        [[cell[:80] for cell in row] for row in rows]
        if 1 < max(map(len, rows), default=0) <= MOST_COLUMNS
        else []
    )
