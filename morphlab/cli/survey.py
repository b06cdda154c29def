"""`morphlab survey`: a sheet of sentences for acceptability judgments, and its key."""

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


def survey(
    model: Model,
    frames: Annotated[str, typer.Argument(metavar="FRAMES", help="A file with one frame on each line.")],
    out: Annotated[Path, typer.Option(help="The new CSV or xlsx sheet. The key is written beside it.")],
    each: Annotated[int, typer.Option(min=1, help="Fills of each of the three kinds, for each frame.")] = 2,
    pool: Annotated[int, typer.Option(min=3, help="How many of the model's words to choose among.")] = 100,
    seed: Annotated[int, typer.Option(help="Decides the order of the sheet.")] = 0,
    candidates: Candidates = None,
    lemma: Lemma = None,
    inflector: Inflector = None,
    tags: Tags = "",
    encoding: Encoding = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Write a shuffled sheet of likely, borderline and unlikely sentences for speakers to rate."""
    from morphlab.api.fillers import open_filler
    from morphlab.api.surveys import make_survey, write_survey
    from morphlab.data.frames.frame_files import read_frames
    from morphlab.data.tables import check_sheet_path

    check_sheet_path(out)
    asked = read_frames(frames, False, encoding)
    wanted = wanted_words(candidates, lemma, inflector, tags, encoding, accelerator)
    items = make_survey(open_filler(model, accelerator), asked, each, pool, seed, **wanted)
    key = write_survey(items, out)
    print(f"Sheet for speakers, {len(items)} sentences: {out}\nKey, to keep from them: {key}")
