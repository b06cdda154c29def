"""`morphlab survey`: a page or sheet of sentences for acceptability judgments, and its key."""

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


def _write_wording(path: Path | None) -> None:
    if path:
        from morphlab.api.surveys import SurveyWording

        SurveyWording().write(path)
        print(f"Wrote {path}. Reword its column `text`, and give it with --wording.")
        raise typer.Exit


def survey(
    model: Model,
    frames: Annotated[str, typer.Argument(metavar="FRAMES", help="A file with one frame on each line.")],
    out: Annotated[
        Path, typer.Option(help="A new .html page, or CSV or xlsx sheet. The key goes beside it.")
    ],
    wording: Annotated[
        Path | None, typer.Option(help="A sheet with your instructions, scale and practice sentences.")
    ] = None,
    write_wording: Annotated[
        Path | None,
        typer.Option(
            help="Write a new sheet for --wording, and stop.", callback=_write_wording, is_eager=True
        ),
    ] = None,
    each: Annotated[int, typer.Option(min=1, help="Fills of each of the three kinds, for each frame.")] = 2,
    pool: Annotated[int, typer.Option(min=3, help="How many of the model's words to choose among.")] = 100,
    seed: Annotated[int, typer.Option(help="Decides the order of the sentences.")] = 0,
    candidates: Candidates = None,
    lemma: Lemma = None,
    inflector: Inflector = None,
    tags: Tags = "",
    encoding: Encoding = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Write a page or sheet of likely, borderline and unlikely sentences for speakers to rate."""
    from morphlab.api.fillers import open_filler
    from morphlab.api.sharing.pages import check_path, is_page
    from morphlab.api.surveys import SurveyWording, make_survey, write_survey
    from morphlab.data.frames.frame_files import read_frames

    check_path(out)
    words = SurveyWording.read(wording, encoding) if wording else None
    asked = read_frames(frames, False, encoding)
    wanted = wanted_words(candidates, lemma, inflector, tags, encoding, accelerator)
    items = make_survey(open_filler(model, accelerator), asked, each, pool, seed, **wanted)
    key = write_survey(items, out, words)
    kind = "Page" if is_page(out) else "Sheet"
    print(f"{kind} for speakers, {len(items)} sentences: {out}\nKey, to keep from them: {key}")
