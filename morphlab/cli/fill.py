"""`morphlab fill`: ranked words for the blank in a frame."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from morphlab.cli.options import (
    Accelerator,
    Candidates,
    Encoding,
    Inflector,
    Lemma,
    Model,
    Tags,
    wanted_words,
)
from morphlab.cli.printing import print_table
from morphlab.core.errors import UserError

DEFAULT_TOP = 20


def fill(
    model: Model,
    frame: Annotated[str, typer.Argument(metavar="FRAME", help="A sentence with ___ or <mask> in it.")],
    top: Annotated[
        int | None,
        typer.Option(
            "--top", "-n", min=1, help=f"How many to list: {DEFAULT_TOP}, or all of the given words."
        ),
    ] = None,
    candidates: Candidates = None,
    lemma: Lemma = None,
    inflector: Inflector = None,
    tags: Tags = "",
    out: Annotated[Path | None, typer.Option(help="Also write the table to a new CSV or xlsx file.")] = None,
    encoding: Encoding = None,
    accelerator: Accelerator = "auto",
) -> None:
    """List whole words for a frame's blank, best first, with their log probabilities."""
    from morphlab.api.fillers import open_filler
    from morphlab.data.frames.frame import Frame
    from morphlab.data.frames.slot import Slot
    from morphlab.data.tables import check_sheet_path, write_sheet

    parsed = Frame.parse(frame)
    if out:
        check_sheet_path(out)
    wanted = wanted_words(candidates, lemma, inflector, tags, encoding, accelerator)
    (forms,) = open_filler(model, accelerator).rank_each([parsed], top or DEFAULT_TOP, **wanted)
    if not forms:
        raise UserError(_nothing(model, Slot.of(parsed).around("___"), given=bool(wanted)))
    columns = ["rank", "word", "score", "tags"][: 4 if inflector else 3]
    rows = [[rank, *form.cells()][: len(columns)] for rank, form in enumerate(forms[:top], 1)]
    if out:
        write_sheet(out, columns, rows)
        print(f"Wrote {out}", file=sys.stderr)
    print_table(columns, ([f"{cell:.2f}" if type(cell) is float else cell for cell in row] for row in rows))


def _nothing(model: str, shape: str, given: bool) -> str:
    if given:
        return (
            f"None of the words or forms is of the form {shape}. Give whole words, or blank the whole word."
        )
    which = "for this frame" if shape == "___" else f"of the form {shape}"
    return f"{model} gave no usable word {which}. Try another model, or --candidates."
