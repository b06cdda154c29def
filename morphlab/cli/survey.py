"""`morphlab survey`: a sheet of sentences for acceptability judgments, and its key."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from morphlab.cli.predict import Accelerator
from morphlab.cli.ranking import Candidates, Encoding, Inflector, Lemma, Model, Tags, Wanted, cells
from morphlab.errors import UserError

SHEET = ["item", "sentence", "rating", "comment"]
KEY = ["item", "sentence", "frame", "band", "rank", "word", "score", "tags"]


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
    from morphlab.api.survey import choose_items, shuffle
    from morphlab.data.frames.reader import read_frames
    from morphlab.data.tables import check_sheet_path, write_sheet

    wanted = Wanted(candidates, lemma, inflector, tags)
    check_sheet_path(out)
    key = out.with_name(f"{out.stem}.key{out.suffix}")
    check_sheet_path(key)
    asked = list(dict.fromkeys(frame._replace(answer="") for frame in read_frames(frames, False, encoding)))
    ranked = wanted.rank(model, asked, max(pool, 3 * each), encoding, accelerator)
    chosen = [choose_items(frame, forms, each) for frame, forms in zip(asked, ranked, strict=True)]
    if not any(chosen):
        raise UserError(f"{model} gave no usable word for these frames. Try another model, or --candidates.")
    for frame, items in zip(asked, chosen, strict=True):
        if len(items) < 3 * each:
            print(f"Only {len(items)} of {3 * each} fills for: {frame.sentence('___')}", file=sys.stderr)
    rows = [
        [number, frame.sentence(form.word), frame.sentence("___"), band, rank, *cells(form)]
        for number, (frame, band, rank, form) in enumerate(shuffle(chosen, seed), 1)
    ]
    write_sheet(key, KEY, rows)
    write_sheet(out, SHEET, ([*row[:2], None, None] for row in rows))
    print(f"Sheet for speakers, {len(rows)} sentences: {out}\nKey, to keep from them: {key}")
