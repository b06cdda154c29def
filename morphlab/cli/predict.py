"""`morphlab predict`: a trained model's answer for each row of a table."""

from itertools import batched
from typing import Annotated

import typer

from morphlab.cli.options import Accelerator, Columns, Encoding, Run

CHUNK = 8192


def predict(
    run: Run,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The table of inputs; - is standard input.")],
    nbest: Annotated[
        int | None, typer.Option(help="Give up to K answers, each with its probability.")
    ] = None,
    beam: Annotated[int | None, typer.Option(help="Hypotheses kept in the search; 1 is greedy.")] = None,
    columns: Columns = None,
    encoding: Encoding = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Print each row's input columns, a tab and the prediction."""
    from morphlab.api.loading import load_morphology
    from morphlab.data.morphology.reader import read_rows

    model = load_morphology(run, accelerator)
    rows = read_rows(file, model.task, answers=False, columns=columns, encoding=encoding)
    for chunk in batched(rows, CHUNK):
        lines = []
        for row, found in zip(chunk, model.predict(chunk, nbest, beam), strict=True):
            answers = [f"{answer}\t{p:.4g}" if nbest else answer for answer, p in found]
            lines.append("\t".join([*model.task.question(row), *answers]) + "\n")
        print("".join(lines), end="", flush=True)
