"""The whole numbers that a rating may be."""

import re
from typing import NamedTuple, Self

from morphlab.core.errors import UserError

ENDS = re.compile(r"(-?\d+) ?(?:to|-|–|\.\.) ?([+-]?\d+)")


class Scale(NamedTuple):
    worst: int
    best: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `1-5` or `-3 to 3`."""
        ends = ENDS.fullmatch(str(text).strip())
        if not ends or int(ends[1]) >= int(ends[2]):
            raise UserError(f"{text!r:.40} is not a scale. Give its ends, the lower first, as in '1 to 5'.")
        return cls(int(ends[1]), int(ends[2]))

    def __str__(self) -> str:
        return f"{self.worst} to {self.best}"  # a spreadsheet would make a date of 1-5
