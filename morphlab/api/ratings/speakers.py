"""Gathering the answers of several files, speaker by speaker."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from morphlab.api.ratings.cells import number, spelling
from morphlab.api.ratings.key import Key
from morphlab.api.ratings.layout import Headings
from morphlab.api.ratings.matching import matched
from morphlab.api.ratings.sheets import Answer, read_answers
from morphlab.api.surveys.scale import Scale
from morphlab.core.errors import UserError
from morphlab.data.morphology.markers import USUAL
from morphlab.data.morphology.reader import refuse

ASSUMED = Scale(1, 7)
"""The scale of a bare sheet, whose key names none."""
UNRATED = {"", "na", *map(spelling, USUAL.gap + USUAL.none)}
TOO_ALIKE = 12
"""So many ratings are seldom all the same for two speakers."""

log = logging.getLogger(__name__)


@dataclass
class Speaker:
    code: str
    path: Path
    ratings: dict[str, int] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)


def read_speakers(
    key: Key, paths: Sequence[Path], scale: Scale | None, encoding: str | None
) -> list[Speaker]:
    """Return everyone who answered. A file that gives no speaker code is known by its own name."""
    speakers: dict[str, Speaker] = {}
    for path, unnamed in zip(paths, _names(paths), strict=True):
        own = _read(path, key, unnamed, scale, encoding)
        if not any(speaker.ratings for speaker in own.values()):
            log.warning("%s has no ratings, and counts for nothing.", path)
        for code in own.keys() & speakers.keys():
            raise UserError(
                f"The speaker '{own[code].code}' is given twice, in {speakers[code].path} and in {path}. "
                "Leave one file out or, if they are two people, give one of them another code."
            )
        speakers |= own
    _warn_of_copies(list(speakers.values()))
    return list(speakers.values())


def _names(paths: Sequence[Path]) -> list[str]:
    """Name each file by its stem, with its folder if another folder has that stem too."""
    places = [(path.absolute().parent.resolve().name, path.stem) for path in paths]
    stems = Counter(stem for _, stem in set(places))
    return [f"{folder}/{stem}" if stems[stem] > 1 else stem for folder, stem in places]


def _read(
    path: Path, key: Key, unnamed: str, scale: Scale | None, encoding: str | None
) -> dict[str, Speaker]:
    speakers: dict[str, Speaker] = {}
    faults = []
    for name, answer in matched([*read_answers(path, Headings(key.headings), encoding)], key, path):
        if not (answer.comment or spelling(answer.rating) not in UNRATED):
            continue
        code = answer.speaker or unnamed
        speaker = speakers.setdefault(spelling(code), Speaker(code, path))
        if answer.comment:
            speaker.comments[name] = answer.comment
        if spelling(answer.rating) in UNRATED:
            continue
        if name in speaker.ratings:
            raise UserError(
                f"{answer.at}: The speaker '{code}' is given twice for item {name}. Delete one rating. To "
                "tell people apart, add a column `speaker`, or head theirs `rating A` and `rating B`."
            )
        try:
            speaker.ratings[name] = _rating(answer, scale)
        except UserError as error:
            faults.append(f"{answer.at}: {error}")
    refuse(faults)
    return speakers


def _rating(answer: Answer, scale: Scale | None) -> int:
    value, (worst, best) = number(answer.rating), scale or ASSUMED
    if value is None or not value.is_integer() or not worst <= value <= best:
        raise UserError(
            f"The rating '{answer.rating}' is off the scale, the whole numbers from {worst} to {best}. "
            f"Mend it or leave it blank{'' if scale else ', or name your scale with --scale'}."
        )
    return int(value)


def _warn_of_copies(speakers: list[Speaker]) -> None:
    first: dict[frozenset[tuple[str, int]], Speaker] = {}
    for speaker in speakers:
        twin = first.setdefault(frozenset(speaker.ratings.items()), speaker)
        if twin is not speaker and len(speaker.ratings) >= TOO_ALIKE:
            message = "'%s' and '%s' have just the same ratings. Is one speaker given twice?"
            log.warning(message, twin.code, speaker.code)
