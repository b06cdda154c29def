"""The columns of a survey's key, which says what the model thought of each item."""

from collections.abc import Sequence

from morphlab.api.surveys.items import Item
from morphlab.api.surveys.wording import SurveyWording
from morphlab.data.tables.write import Cell

KEY = ["item", "sentence", "frame", "band", "rank", "word", "score", "tags"]
WORDED = ["scale", "headings"]
"""The further columns of a survey that has a wording, by which its answers are read."""
PRACTICE = "practice"
"""The band of a practice item."""
DIVIDER = " | "


def key_table(items: Sequence[Item], wording: SurveyWording | None) -> list[list[Cell]]:
    """Return the key's header and rows."""
    rows: list[list[Cell]] = [
        [number, item.sentence, item.frame.sentence("___"), item.band, item.rank, *item.form.cells()]
        for number, item in enumerate(items, 1)
    ]
    if wording is None:
        return [[*KEY], *rows]
    practice: list[list[Cell]] = [
        [name, sentence, "", PRACTICE, "", "", "", ""] for name, sentence in wording.practice_items
    ]
    about = str(wording.points), DIVIDER.join(heading.replace("|", " ") for heading in wording.headings)
    return [[*KEY, *WORDED], *([*row, *about] for row in practice + rows)]
