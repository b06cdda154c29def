"""Check, Ask and Look up."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Query

from morphlab.api.completion.questions import MAX_QUESTIONS
from morphlab.api.project import review
from morphlab.api.project.grid import Place
from morphlab.api.project.lookup import look_up
from morphlab.core.files import write_text
from morphlab.core.model_folder import read_json
from morphlab.data.morphology.reader import MAX_TEXT
from morphlab.web.bench import TheTable

QUESTIONS = "questions.json"

router = APIRouter(prefix="/tables/{table_id}")


@router.get("/suspects")
def suspects(table: TheTable) -> list[dict[str, Any]]:
    return [one._asdict() for one in review.suspects(table.state.grid, table.markers.between)]


@router.get("/questions")
def last_questions(table: TheTable) -> list[Place]:
    """Return the list that was drawn up last, which may be on paper by now."""
    return read_json(path) if (path := table.folder / QUESTIONS).exists() else []


@router.post("/questions")
def new_questions(table: TheTable, count: Annotated[int, Query(ge=1, le=MAX_QUESTIONS)]) -> list[Place]:
    places = review.questions(table.state, count)
    write_text(table.folder / QUESTIONS, json.dumps(places))
    return places


@router.get("/readings")
def readings(table: TheTable, form: Annotated[str, Query(max_length=MAX_TEXT)]) -> dict[str, Any]:
    exact, near = look_up(table.state, form)
    return {"exact": [one._asdict() for one in exact], "near": [one._asdict() for one in near]}
