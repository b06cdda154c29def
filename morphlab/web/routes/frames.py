"""Frames: texts, the filler, and the words for a blank."""

from math import isfinite
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from morphlab.api.morphology import Cell
from morphlab.api.project import example
from morphlab.core.errors import UserError
from morphlab.web.bench import Bench, TheBench, Upload
from morphlab.web.messages import noting

SHOWN = 30

router = APIRouter()


class Pool(BaseModel):
    """What fills a blank: the given words, the forms in a table's row, or else the words of the texts."""

    words: list[str] | None = None
    table: str = ""
    row: int | None = None

    def paradigm(self, bench: Bench) -> list[Cell] | None:
        if self.row is None:
            return None
        state = bench.project.table(self.table).state
        if self.row not in (grid := state.grid).lemmas:
            raise UserError("The table no longer has that lemma.")
        cells = [
            Cell(grid.tags[at], form, 1, True)
            for (_, at), one in grid.cells([self.row])
            for form in one.forms
        ]
        guesses = state.propose(grid.gaps([self.row])).items()
        return cells + [
            Cell(grid.tags[at], best.form, best.confidence, False) for (_, at), (best, *_) in guesses
        ]


class Asked(Pool):
    frame: Annotated[str, Field(max_length=2000)]


@router.get("/texts")
def texts(bench: TheBench) -> dict[str, Any]:
    own, corpus = bench.texts, bench.texts.corpus()
    sources = corpus.sources if corpus else []
    return {
        "names": own.names(),
        "sentences": sum(source.sentences for source in sources),
        "words": sum(source.words for source in sources),
        "removed": sum(size.sentences for source in sources for size in source.removed.values()),
        "trained": own.trained.exists(),
        "learned": own.is_learned(),
    }


@router.post("/texts")
def add(bench: TheBench, content: Upload, name: str) -> list[str]:
    with noting(bench.project.folder) as notes:
        bench.texts.add(name, content)
    return notes


@router.post("/texts/example")
def add_example(bench: TheBench) -> None:
    bench.texts.add("Example (Turkish sentences).txt", example.text().encode())


@router.delete("/texts")
def remove(bench: TheBench, name: str) -> None:
    bench.texts.remove(name)


@router.post("/filler")
def train(bench: TheBench) -> None:
    bench.train_filler()


@router.post("/fills")
def fill(bench: TheBench, asked: Asked) -> dict[str, Any]:
    paradigm = asked.paradigm(bench)
    with noting(bench.project.folder) as notes:
        (ranked,) = bench.texts.filler().rank_each([asked.frame], SHOWN, asked.words, paradigm)
    cells = {cell.tags: cell for cell in paradigm or ()}
    fills = [
        {
            "word": word,
            "score": score if isfinite(score) else None,
            "tags": tags,
            "status": _status([cells[one] for one in tags]),
        }
        for word, score, tags in ranked
    ]
    return {"fills": fills, "notes": notes}


def _status(cells: list[Cell]) -> str:
    if not cells or any(cell.attested for cell in cells):
        return "attested"
    return "doubtful" if all(cell.doubtful for cell in cells) else "predicted"
