"""Paradigms: the grid, its edits and its guesses."""

from collections import Counter
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse

from morphlab.api.project.editing import Edit, typed
from morphlab.api.project.grid import Changes
from morphlab.api.project.live_table import LiveTable, State
from morphlab.api.project.review import grounds
from morphlab.web.bench import TheBench, TheTable

MOST_LETTERS = 48
SAMPLED_ROWS = 300

router = APIRouter(prefix="/tables/{table_id}")


@router.get("")
def whole(table: TheTable) -> Response:
    state = table.state
    entries: Changes = {(row, at): one for row, own in state.grid.rows.items() for at, one in own.items()}
    about = {"name": table.name, "letters": _letters(state), "original": table.original()}
    return JSONResponse(about | _changed(table, state, entries))


@router.post("/edits")
def edit(table: TheTable, revision: Annotated[int, Body()], edits: Annotated[list[Edit], Body()]) -> Response:
    return JSONResponse(_changed(table, *table.edit(revision, edits)))


@router.post("/history/{step}")
def travel(
    table: TheTable, step: Literal["undo", "redo"], revision: Annotated[int, Body(embed=True)]
) -> Response:
    return JSONResponse(_changed(table, *table.travel(revision, back=step == "undo")))


@router.post("/guesses")
def guesses(table: TheTable, places: Annotated[list[tuple[int, int]], Body(embed=True)]) -> Response:
    state = table.state
    found = [[*gap, best.form, best.status] for gap, (best, *_) in state.propose(places).items()]
    analogy = state.guesser.fitted()[1].record._asdict() if state.guesser.has_forms else None
    records = {"analogy": analogy, "network": state.network.record._asdict() if state.network else None}
    return JSONResponse({"revision": state.history.revision, "guesses": found, "records": records})


@router.get("/cells/{row}/{column}")
def explain(table: TheTable, row: int, column: int) -> list[dict[str, Any]]:
    """Return a gap's guess and its runners-up, each with its grounds."""
    state, explained = table.state, []
    for guess in state.propose([(row, column)]).get((row, column), ()):
        tags, parallels = grounds(state.grid, (row, column), guess)
        explained.append(guess._asdict() | {"status": guess.status, "sourceTags": tags, "like": parallels})
    return explained


@router.post("/network")
def train(bench: TheBench, table: TheTable) -> None:
    bench.train_network(table)


def _changed(table: LiveTable, state: State, changes: Changes) -> dict[str, Any]:
    entries = [
        [*place, typed(entry, table.markers), entry.status] if entry else place
        for place, entry in changes.items()
    ]
    return {"history": state.history._asdict(), "entries": entries}


def _letters(state: State) -> list[str]:
    """Return the commonest of the table's letters and marks that a plain keyboard lacks."""
    cells = state.grid.cells(islice(state.grid.lemmas, SAMPLED_ROWS))
    counts = Counter("".join(form for _, entry in cells for form in entry.forms))
    return sorted([letter for letter, _ in counts.most_common() if not letter.isascii()][:MOST_LETTERS])
