"""`morphlab predict`: a trained model's answer for each row of a table."""

import re
import sys
from itertools import batched
from typing import Annotated

import typer

from morphlab.cli.options import Accelerator, Columns, Encoding, Run
from morphlab.core.errors import UserError

CHUNK = 8192


def predict(
    run: Run,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The table of inputs; - is standard input.")],
    nbest: Annotated[
        int | None, typer.Option(help="Give up to K answers, each with its probability.")
    ] = None,
    beam: Annotated[int | None, typer.Option(help="Hypotheses kept in the search; 1 is greedy.")] = None,
    guess: Annotated[bool, typer.Option(help="Also answer rows whose tags the model cannot read.")] = False,
    columns: Columns = None,
    encoding: Encoding = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Print each row's input columns, a tab and the prediction, which is empty for a row that is refused."""
    from morphlab.api.loading import load_morphology
    from morphlab.data.morphology.formats.entries import Document
    from morphlab.data.morphology.markers import LITERAL
    from morphlab.data.morphology.reader import MOST_FAULTS, read_cells
    from morphlab.data.tables import place

    model = load_morphology(run, accelerator)
    document = Document(file, model.task, columns, encoding, answers=False)
    refused, guessable = 0, False
    for cells in batched(read_cells(document, LITERAL), CHUNK):
        rows = [cell.entry.row for cell in cells]
        faults = [cell.fault or model.fault(row, guess) for cell, row in zip(cells, rows, strict=True)]
        readable = [row for row, fault in zip(rows, faults, strict=True) if not fault]
        answers, lines = iter(model.predict(readable, nbest, beam, guess=True)), []
        inputs = model.task.inputs
        if model.task.name == "reinflection":
            inputs = tuple(name for name in inputs if name in document.fields)
            inputs = inputs if "source_form" in inputs else ("lemma", "tags")
        for cell, row, fault in zip(cells, rows, faults, strict=True):
            given = [getattr(row, name) for name in inputs]
            if not fault:
                found = [f"{answer}\t{p:.4g}" if nbest else answer for answer, p in next(answers)]
                lines.append("\t".join([*given, *(found or [""])]) + "\n")
                continue
            lines.append("".join(re.sub(r"\s", " ", text) + "\t" for text in given) + "\n")
            refused, guessable = refused + 1, guessable or not (cell.fault or model.fault(row, guess=True))
            if refused <= MOST_FAULTS:
                print(cell.fault or f"{place(file, cell.entry.line)}: {fault}", file=sys.stderr)
        print("".join(lines), end="", flush=True)
    if refused:
        named = f" The first {MOST_FAULTS} are named above." * (refused > MOST_FAULTS)
        advice = " To have the model guess anyway, add --guess." * guessable
        raise UserError(f"No answer was given for {refused:,} of the rows.{named}{advice}")
