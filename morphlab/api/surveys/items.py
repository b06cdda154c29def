"""Choosing the sentences of a survey, and their order."""

import logging
from collections.abc import Iterable, Sequence
from math import isfinite
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from morphlab.api.frames import Form, FrameFiller, questions
from morphlab.core.errors import UserError
from morphlab.data.frames.frame import Frame
from morphlab.data.frames.slot import Slot

if TYPE_CHECKING:
    from morphlab.api.morphology import Cell

log = logging.getLogger(__name__)

BANDS = ("likely", "borderline", "unlikely")


class Item(NamedTuple):
    frame: Frame
    band: str
    """likely, borderline or unlikely"""
    rank: int
    form: Form

    @property
    def sentence(self) -> str:
        return Slot.of(self.frame).frame.sentence(self.form.word)


def make_survey(
    model: FrameFiller,
    frames: Iterable[str | Frame],
    each: int = 2,
    pool: int = 100,
    seed: int = 0,
    words: Iterable[str] | None = None,
    paradigm: Iterable["Cell"] | None = None,
) -> list[Item]:
    """Choose `each` likely, borderline and unlikely fills for every frame, in the order of the sheet.

    They come from `words`, from the forms of `paradigm`, or else from the model's `pool` best words.
    """
    if not isinstance(model, FrameFiller):
        raise UserError("A survey needs a model that fills frames. Open one with `open_filler`.")
    if not all(isinstance(number, Integral) for number in (each, pool, seed)) or min(each, pool) < 1:
        raise UserError("`each`, `pool` and `seed` must be whole numbers, and the first two at least 1.")
    if not (asked := list(dict.fromkeys(questions(frames)))):
        raise UserError("A survey needs at least one frame.")
    ranked = model.rank_each(asked, max(pool, 3 * each), words, paradigm)
    chosen = [choose_items(frame, forms, each) for frame, forms in zip(asked, ranked, strict=True)]
    if not any(chosen):
        raise UserError("No word fits these frames. Try another model, or other words with --candidates.")
    if unscored := sorted({form.word for forms in ranked for form in forms if not isfinite(form.score)}):
        log.warning(
            "Left out %d words with letters unknown to the model, such as '%s'.", len(unscored), unscored[0]
        )
    for frame, items in zip(asked, chosen, strict=True):
        if len(items) < 3 * each:
            log.warning("Only %d of %d fills for: %s", len(items), 3 * each, frame.sentence("___"))
    return shuffle(chosen, int(seed))


def choose_items(frame: Frame, ranked: Sequence[Form], each: int) -> list[Item]:
    """Choose the best `each` words, the worst, and those nearest the score halfway between the two ends.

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
    bands = zip(BANDS, (likely, sorted(borderline), rest[-size:]), strict=True)
    return [Item(frame, band, place + 1, forms[place]) for band, chosen in bands for place in chosen]


def shuffle(frames: Iterable[list[Item]], seed: int) -> list[Item]:
    """Deal rounds of one item from every frame, so that a frame's fills are not compared side by side."""
    random = Random(seed)
    decks = [random.sample(items, len(items)) for items in frames]
    order: list[Item] = []
    while dealt := [deck.pop() for deck in decks if deck]:
        random.shuffle(dealt)
        order += dealt[::-1] if order and dealt[0].frame == order[-1].frame else dealt
    return order
