"""`morphlab predict`: a trained model's answer for each row of a table."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from morphlab.errors import UserError

if TYPE_CHECKING:
    from morphlab.api.morphology import Morphology

CHUNK = 8192

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder, or the model folder in it.")]
Accelerator = Annotated[str, typer.Option(help="One of: auto, cpu, gpu, tpu, mps.")]


def predict(
    run: Run,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The table of inputs; - is standard input.")],
    nbest: Annotated[
        int | None, typer.Option(help="Give up to K answers, each with its probability.")
    ] = None,
    beam: Annotated[int | None, typer.Option(help="Hypotheses kept in the search; 1 is greedy.")] = None,
    columns: Annotated[str | None, typer.Option(help="The file's columns, such as lemma,form,tags.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is not Unicode.")] = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Print each row's input columns, a tab and the prediction."""
    from morphlab.data.morphology.reader import read_rows

    model = load_morphology(run, accelerator)
    rows = read_rows(file, model.task, answers=False, columns=columns, encoding=encoding)
    while chunk := list(islice(rows, CHUNK)):
        lines = []
        for row, found in zip(chunk, model.predict(chunk, nbest, beam), strict=True):
            answers = [f"{answer}\t{p:.4g}" if nbest else answer for answer, p in found]
            lines.append("\t".join([*model.task.question(row), *answers]) + "\n")
        print("".join(lines), end="", flush=True)


def load_morphology(run: Path, accelerator: str) -> "Morphology":
    from morphlab.api.loading import load
    from morphlab.api.morphology import Morphology

    model = load(run, accelerator)
    if not isinstance(model, Morphology):
        raise UserError(f"{run} holds a language model. Use it with `morphlab fill`.")
    return model
