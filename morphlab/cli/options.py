"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from morphlab.core.errors import UserError

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder, or the model folder in it.")]
Accelerator = Annotated[str, typer.Option(help="One of: auto, cpu, gpu, tpu, mps.")]
Columns = Annotated[str | None, typer.Option(help="The file's columns, such as lemma,form,tags.")]
Model = Annotated[
    str,
    typer.Argument(
        metavar="MODEL",
        help="A run of task=mlm, a masked LM's hub name or folder, xlmr, roberta, or chat:NAME.",
    ),
]
Candidates = Annotated[Path | None, typer.Option(help="Rank the words of this file, one on each line.")]
Lemma = Annotated[str | None, typer.Option(help="Rank the forms of this lemma. Needs --inflector.")]
Inflector = Annotated[Path | None, typer.Option(metavar="RUN", help="A run of task=inflection.")]
Tags = Annotated[str, typer.Option(help="Only the lemma's forms with all of these tags, such as 'PST;NEG'.")]
Encoding = Annotated[str | None, typer.Option(help="The encoding of files that are not Unicode.")]
Gap = Annotated[list[str] | None, typer.Option(help="What marks an unknown form, in place of ?.")]
NoForm = Annotated[list[str] | None, typer.Option(help="What marks a cell that does not exist.")]
Variants = Annotated[list[str] | None, typer.Option(help="What divides the forms of one cell.")]


def wanted_words(
    candidates: Path | None,
    lemma: str | None,
    inflector: Path | None,
    tags: str,
    encoding: str | None,
    accelerator: str,
) -> dict[str, Any]:
    """Turn the options that choose a frame's words into the `words` or `paradigm` of the Python interface."""
    from morphlab.api.loading import load_morphology
    from morphlab.data.frames.frame_files import read_words

    if (lemma is None) != (inflector is None) or (tags and lemma is None):
        raise UserError("To rank the forms of a lemma, give both --lemma LEMMA and --inflector RUN.")
    if candidates and inflector:
        raise UserError("Give either --candidates or --lemma, and not both.")
    if inflector and lemma is not None:
        return {"paradigm": load_morphology(inflector, accelerator).paradigm(lemma, tags)}
    return {"words": read_words(candidates, encoding)} if candidates else {}
