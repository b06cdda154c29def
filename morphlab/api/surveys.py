"""An acceptability survey: choosing its sentences, and writing its sheet and key."""

import logging
from collections.abc import Iterable, Sequence
from math import isfinite
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from morphlab.api.frames import Form, FrameFiller
from morphlab.api.morphology import Cell
from morphlab.core.errors import UserError
from morphlab.data.frames.frame import Frame
from morphlab.data.tables import check_sheet_path, read_table, write_sheet

log = logging.getLogger(__name__)

SHEET = ["item", "sentence", "rating", "comment"]
KEY = ["item", "sentence", "frame", "band", "rank", "word", "score", "tags"]


class Item(NamedTuple):
    frame: Frame
    band: str
    """likely, borderline or unlikely"""
    rank: int
    form: Form


def make_survey(
    model: FrameFiller,
    frames: Iterable[str | Frame],
    each: int = 2,
    pool: int = 100,
    seed: int = 0,
    words: Iterable[str] | None = None,
    paradigm: Iterable[Cell] | None = None,
) -> list[Item]:
    """Choose `each` likely, borderline and unlikely fills for every frame, in the order of the sheet.

    They come from `words`, from the forms of `paradigm`, or else from the model's `pool` best words.
    """
    parsed = (Frame.parse(frame) if isinstance(frame, str) else frame._replace(answer="") for frame in frames)
    asked = list(dict.fromkeys(parsed))
    ranked = model.rank_each(asked, max(pool, 3 * each), words, paradigm)
    chosen = [choose_items(frame, forms, each) for frame, forms in zip(asked, ranked, strict=True)]
    if not any(chosen):
        raise UserError("The model gave no usable word for these frames. Try another model, or --candidates.")
    for frame, items in zip(asked, chosen, strict=True):
        if len(items) < 3 * each:
            log.warning("Only %d of %d fills for: %s", len(items), 3 * each, frame.sentence("___"))
    return shuffle(chosen, seed)


def write_survey(items: Sequence[Item], out: Path | str) -> Path:
    """Write the sheet for speakers to a new file and the key beside it, and return the key's path."""
    out = Path(out)
    key = out.with_name(f"{out.stem}.key{out.suffix}")
    check_sheet_path(out)
    rows: list[list[Any]] = [
        [number, frame.sentence(form.word), frame.sentence("___"), band, rank, *form.cells()]
        for number, (frame, band, rank, form) in enumerate(items, 1)
    ]
    # An attempt that was killed between the two files has left this very key.
    written = [cells[1:4] for _, cells in read_table(key)] if key.is_file() else None
    if written != [row[1:4] for row in (KEY, *rows)]:
        write_sheet(key, KEY, rows)
    write_sheet(out, SHEET, ([*row[:2], None, None] for row in rows))
    return key


def choose_items(frame: Frame, ranked: Sequence[Form], each: int) -> list[Item]:
    """The best `each` words, the worst, and those nearest the score halfway between the two ends.

    With too few words the bands shrink together, and none repeats a word.
    """
    forms = [form for form in ranked if isfinite(form.score)]
    if not forms:
        return []
    size = max(1, min(each, len(forms) // 3))
    places = range(len(forms))
    likely, rest = places[:size], places[size:]
    halfway = (forms[0].score + forms[-1].score) / 2
    borderline = sorted(rest[:-size], key=lambda place: abs(forms[place].score - halfway))[:size]
    bands = {"likely": likely, "borderline": sorted(borderline), "unlikely": rest[-size:]}
    return [Item(frame, band, place + 1, forms[place]) for band, chosen in bands.items() for place in chosen]


def shuffle(frames: Iterable[list[Item]], seed: int) -> list[Item]:
    """Rounds of one item from every frame, so that a speaker never compares a frame's fills side by side."""
    random = Random(seed)
    decks = [random.sample(items, len(items)) for items in frames]
    order: list[Item] = []
    while dealt := [deck.pop() for deck in decks if deck]:
        random.shuffle(dealt)
        order += dealt[::-1] if order and dealt[0].frame == order[-1].frame else dealt
    return order
