"""What `fill` and `survey` share: the options that choose a model and its words, and the ranking."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from morphlab.cli.predict import load_morphology
from morphlab.errors import UserError

if TYPE_CHECKING:
    from morphlab.api.frames import Form
    from morphlab.data.frames.frame import Frame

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


def cells(form: "Form") -> list[str | float]:
    """A sheet has no number for the score of a word that the model cannot spell."""
    score = round(form.score, 2) if form.score > float("-inf") else "unknown letters"
    return [form.word, score, " | ".join(form.tags)]
