"""Surveys: making one, giving it out, and reading the answers back."""

from dataclasses import asdict
from functools import partial
from shutil import copyfile
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from morphlab.api.project.surveys import Survey
from morphlab.api.surveys import SurveyWording, make_survey
from morphlab.core.errors import UserError
from morphlab.web.bench import TheBench, Upload
from morphlab.web.messages import noting, worded
from morphlab.web.routes.frames import Pool

router = APIRouter(prefix="/surveys")


class Plan(Pool):
    name: Annotated[str, Field(min_length=1)]
    frames: Annotated[list[str], Field(max_length=1000)]
    each: Annotated[int, Field(ge=1, le=10)]
    wording: SurveyWording


def _survey(bench: TheBench, id: str) -> Survey:
    for survey in Survey.all(bench.project.folder):
        if survey.folder.name == id:
            return survey
    raise UserError("The project has no such survey.")


TheSurvey = Annotated[Survey, Depends(_survey)]


@router.get("")
def surveys(bench: TheBench) -> dict[str, Any]:
    """List the surveys, with the wording of the last as a start for the next."""
    found, english = Survey.all(bench.project.folder), asdict(SurveyWording())
    listed = [
        {"id": one.folder.name, "name": one.name, "frames": one.frames, "sentences": one.sentences}
        for one in found
    ]
    return {"surveys": listed, "english": english, "wording": found[0].wording if found else english}


@router.post("")
def create(bench: TheBench, plan: Plan) -> dict[str, Any]:
    with noting(bench.project.folder) as notes:
        items = make_survey(
            bench.texts.filler(), plan.frames, plan.each, words=plan.words, paradigm=plan.paradigm(bench)
        )
    return {
        "id": Survey.create(bench.project.folder, plan.name, items, plan.wording).folder.name,
        "notes": notes,
    }


@router.get("/{id}")
def results(bench: TheBench, survey: TheSurvey) -> dict[str, Any]:
    if not (answers := survey.answers()):
        return {"answers": [], "notes": []}
    from morphlab.api.ratings import ratings  # scipy would delay the first screen

    names = [path.name for path in answers]
    try:
        with noting(bench.project.folder) as notes:
            rated = ratings(survey.key, answers)
    except UserError as error:  # the file at fault has to be listed, or it could not be removed
        return {"answers": names, "notes": [worded(str(error), bench.project.folder)]}
    return {
        "answers": names,
        "notes": notes,
        "items": [item._asdict() for item in rated],
        "scale": rated.scale,
        "speakers": rated.speakers,
        "agreement": rated.agreement,
        "prediction": rated.prediction._asdict(),
    }


@router.delete("/{id}")
def set_aside(bench: TheBench, survey: TheSurvey) -> None:
    bench.project.set_aside(survey.folder)


@router.get("/{id}/files/{part}")
def file(bench: TheBench, survey: TheSurvey, part: Literal["page", "sheet", "key", "results"]) -> Response:
    if part == "results":
        from morphlab.api.ratings import ratings

        return bench.download(f"{survey.name} results.xlsx", ratings(survey.key, survey.answers()).write)
    path = getattr(survey, part)
    return bench.download(path.name, partial(copyfile, path))


@router.post("/{id}/answers")
def add_answers(survey: TheSurvey, content: Upload, name: str) -> None:
    survey.add_answers(name, content)


@router.delete("/{id}/answers")
def remove_answers(survey: TheSurvey, name: str) -> None:
    survey.remove_answers(name)
