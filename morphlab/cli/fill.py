"""`morphlab fill`: ranked words for the blank in a frame."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from morphlab.cli.console import print_table
from morphlab.cli.predict import Accelerator, load_morphology
from morphlab.errors import UserError

if TYPE_CHECKING:
    from morphlab.api.frames import Form
    from morphlab.data.frames.frame import Frame

DEFAULT_TOP = 20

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


@dataclass(frozen=True)
class Wanted:
    """Which words to rank: the user's, a lemma's forms, or with neither the model's own."""

    candidates: Path | None
    lemma: str | None
    inflector: Path | None
    tags: str

    def __post_init__(self) -> None:
        if (self.lemma is None) != (self.inflector is None) or (self.tags and self.lemma is None):
            raise UserError("To rank the forms of a lemma, give both --lemma LEMMA and --inflector RUN.")
        if self.candidates and self.inflector:
            raise UserError("Give either --candidates or --lemma, and not both.")

    def rank(
        self, name: str, frames: list["Frame"], count: int, encoding: str | None, accelerator: str
    ) -> list[list["Form"]]:
        """For each frame, all the given words or `count` of the model's, best first."""
        from morphlab.api.fillers import open_filler
        from morphlab.api.frames import Form
        from morphlab.data.frames.reader import read_words
        from morphlab.fillers.base import progress

        words = read_words(self.candidates, encoding) if self.candidates else None
        if self.inflector and self.lemma is not None:
            paradigm = load_morphology(self.inflector, accelerator).paradigm(self.lemma, self.tags)
            model = open_filler(name, accelerator)
            return [model.rank_forms(frame, paradigm) for frame in progress(frames, len(frames))]
        model = open_filler(name, accelerator)
        if words is None:
            ranked = model.fill_batch(frames, count)
        else:
            ranked = [model.rank(frame, words) for frame in progress(frames, len(frames))]
        return [[Form(word, score, []) for word, score in fills] for fills in ranked]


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
    from morphlab.data.frames.frame import Frame
    from morphlab.data.tables import check_sheet_path, write_sheet

    wanted, parsed = Wanted(candidates, lemma, inflector, tags), Frame.parse(frame)
    if out:
        check_sheet_path(out)
    (forms,) = wanted.rank(model, [parsed], top or DEFAULT_TOP, encoding, accelerator)
    if not forms:
        raise UserError(f"{model} gave no usable word for this frame. Try another model, or --candidates.")
    columns = ["rank", "word", "score", "tags"][: 4 if inflector else 3]
    rows = [[rank, *cells(form)][: len(columns)] for rank, form in enumerate(forms[:top], 1)]
    if out:
        write_sheet(out, columns, rows)
        print(f"Wrote {out}", file=sys.stderr)
    print_table(columns, ([f"{cell:.2f}" if type(cell) is float else cell for cell in row] for row in rows))


def cells(form: "Form") -> list[str | float]:
    """A sheet has no number for the score of a word that the model cannot spell."""
    score = round(form.score, 2) if form.score > float("-inf") else "unknown letters"
    return [form.word, score, " | ".join(form.tags)]
