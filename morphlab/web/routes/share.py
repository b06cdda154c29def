"""Share: the files that leave the project."""

import json
from dataclasses import asdict
from typing import Any, Literal

from fastapi import APIRouter, Response

from morphlab.api.project.exporting import Export
from morphlab.api.sharing import ConjugatorWording, share
from morphlab.core.files import write_text
from morphlab.core.model_folder import read_json
from morphlab.web.bench import TheBench, TheTable

WORDING = "conjugator.json"

type Format = Literal["xlsx", "csv", "tsv"]

router = APIRouter(prefix="/tables/{table_id}")


@router.get("/table")
def completed(
    bench: TheBench,
    table: TheTable,
    shape: Literal["original", "grid", "list"],
    format: Format,
    guesses: bool,
) -> Response:
    export = Export(table, guesses)
    write = {"original": export.write_original, "grid": export.write_grid, "list": export.write_list}[shape]
    return bench.download(f"{table.name} (workbench).{format}", write)


@router.get("/words")
def word_list(bench: TheBench, table: TheTable, format: Format, guesses: bool) -> Response:
    paradigms = Export(table, guesses).paradigms()
    return bench.download(
        f"{table.name} word list.{format}", lambda path: share(paradigms, path, guesses=guesses)
    )


@router.get("/wording")
def last_wording(table: TheTable) -> dict[str, Any]:
    """Return the conjugator's last wording, with a label for each of the table's headings."""
    wording = ConjugatorWording(**read_json(path) if (path := table.folder / WORDING).exists() else {})
    labelled = wording.labelling(Export(table, guesses=False).paradigms())
    return {"english": asdict(ConjugatorWording()), "wording": asdict(labelled)}


@router.post("/conjugator")
def conjugator(bench: TheBench, table: TheTable, wording: ConjugatorWording, guesses: bool) -> Response:
    write_text(table.folder / WORDING, json.dumps(asdict(wording)))
    paradigms = Export(table, guesses).paradigms()
    return bench.download(
        f"{table.name}.html", lambda path: share(paradigms, path, guesses=guesses, wording=wording)
    )
