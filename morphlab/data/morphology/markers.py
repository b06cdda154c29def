"""What a form's cell may say: that it is a gap, that there is no such form, or that there are several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

type Marks = Sequence[str] | str | None

GUESS, DOUBT = "≈", "≈?"
"""What stands before a form that morphlab guessed, in a table that it gives back."""
SPREADSHEET_ERROR = re.compile(r"#(N/A|VALUE!|REF!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")


@dataclass(frozen=True)
class Markers:
    gap: tuple[str, ...] = ("?", "??", "???", "#MISSING#")
    """Beside a blank, what marks a form that is not known."""
    none: tuple[str, ...] = ("-", "--", "---", "–", "—", "−", "#DEF#", "n/a", "N/A")
    """What marks a cell that does not exist."""
    variants: tuple[str, ...] = ("/", ";", " ~ ")
    """What stands between the forms of one cell."""

    @classmethod
    def of(cls, gap: Marks = None, none: Marks = None, variants: Marks = None) -> Self:
        """Replace the usual markers of each kind for which some are given. An empty list leaves none."""
        given = {"gap": gap, "none": none, "variants": variants}
        lists = {
            name: marks if isinstance(marks, list | tuple) else [marks]
            for name, marks in given.items()
            if marks is not None
        }
        own = {name: tuple(filter(None, map(str, marks))) for name, marks in lists.items()}
        taken = {mark for marks in own.values() for mark in marks}
        usual = {
            name: tuple(mark for mark in marks if mark not in taken) for name, marks in vars(cls()).items()
        }
        return cls(**usual | own)

    @property
    def between(self) -> str:
        """What morphlab writes between the forms of one cell."""
        return next(iter(self.variants), "/")


USUAL, LITERAL = Markers(), Markers((), (), ())


def variants(text: str, markers: Markers = USUAL) -> list[str]:
    """Split `dived/dove`. Pieces with different numbers of words, as in `he/she left`, are one form."""
    for mark in markers.variants:
        if mark in text:
            pieces = [piece.strip() for piece in text.split(mark)]
            sizes = {len(piece.split()) for piece in pieces}
            if all(pieces) and len(sizes) == 1 and (mark != ";" or sizes == {1}):
                return list(dict.fromkeys(pieces))
    return [text]
