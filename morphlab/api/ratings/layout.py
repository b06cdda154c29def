"""Finding the header of a sheet of answers, and what each column holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from morphlab.api.ratings.cells import spelling

FIELDS = ("item", "sentence", "rating", "comment", "speaker")
ENGLISH = {
    "item": r"item(no\.?|number)?",
    "sentence": "sentence",
    "rating": "ratings?|judge?ments?",
    "comment": "comments?|notes?",
    "speaker": "(speaker|participant)(code|id)?",
    "scale": "scale",
}
REMARK = re.compile(r"\([^()]*\)$|:$")
"""As in `rating (1-5)`."""


class Layout(NamedTuple):
    columns: dict[str, int]
    """The column of each field but the rating."""
    ratings: dict[int, str]
    """Each column of ratings, with the rest of its heading. Where there are several, that is a speaker."""
    ignored: list[str]


class Headings:
    """The English headings, and those of one survey."""

    def __init__(self, worded: Sequence[str]) -> None:
        self._worded = dict(zip(map(spelling, worded), FIELDS, strict=False))
        words = "|".join(["rating", *map(re.escape, worded[2:3])])
        self._named = re.compile(rf"(?:{words})[\s:_-]+(.+)", re.IGNORECASE)

    def field(self, heading: str) -> str:
        """Return the field that a heading names, or "" if none."""
        name = REMARK.sub("", spelling(heading))
        english = (field for field, pattern in ENGLISH.items() if re.fullmatch(pattern, name))
        return self._worded.get(spelling(heading)) or self._worded.get(name) or next(english, "")

    def layout(self, cells: list[str]) -> Layout | None:
        """Return the layout that a row describes, or None if it is no header."""
        found = Layout({}, {}, [])
        for column, heading in enumerate(cells):
            if (field := self.field(heading)) == "rating":
                found.ratings[column] = ""
            elif field and field not in found.columns:
                found.columns[field] = column
            elif named := self._named.fullmatch(heading):
                found.ratings[column] = named[1]
            elif heading:
                found.ignored.append(heading)
        return found if found.ratings and found.columns.keys() & {"item", "sentence"} else None
