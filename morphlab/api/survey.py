"""Choosing the sentences of an acceptability survey."""

from collections.abc import Iterable, Sequence
from math import isfinite
from random import Random
from typing import NamedTuple

from morphlab.api.frames import Form
from morphlab.data.frames.frame import Frame


class Item(NamedTuple):
    frame: Frame
    band: str
    """likely, borderline or unlikely"""
    rank: int
    form: Form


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
