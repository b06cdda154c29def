"""Reading a survey's key."""

from pathlib import Path
from typing import NamedTuple

from morphlab.api.ratings.cells import cell_at, item_name, number, spelling
from morphlab.api.surveys.items import BANDS
from morphlab.api.surveys.key import DIVIDER, KEY, PRACTICE, WORDED
from morphlab.api.surveys.scale import Scale
from morphlab.core.errors import UserError
from morphlab.data.tables import place, read_table

NEEDED = {"item", "sentence", "frame", "band", "rank", "score"}


class Keyed(NamedTuple):
    """An item as the key has it."""

    item: int
    sentence: str
    frame: str
    word: str
    band: str
    rank: int
    score: float


class Key:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.items: dict[str, Keyed] = {}
        self.sentences: dict[str, str] = {}
        """The sentence of each item, by name, with the practice items."""
        self.scale: Scale | None = None
        self.headings: list[str] = []
        """How the survey words item, sentence, rating, comment and speaker, if it has a wording."""
        lines = read_table(path, encoding=encoding, is_table=lambda rows: any(map(_columns, rows)))
        columns = next(filter(None, (_columns(cells) for _, cells in lines)), {})
        for line, cells in lines:
            row = {name: cell_at(cells, columns.get(name)) for name in KEY + WORDED}
            if row["sentence"] and not _columns(cells):
                self._add(row, place(path, line))
        if not self.items:
            raise UserError(
                f"{path} is not a survey's key, which has the columns {', '.join(KEY)}. "
                "Give the key first, as in survey.key.csv, and then the answers."
            )

    def _add(self, row: dict[str, str], at: str) -> None:
        name = item_name(row["item"])
        if name in self.sentences:
            raise UserError(f"{at}: The key has item {row['item']} twice. Give one survey's key at a time.")
        self.sentences[name] = row["sentence"]
        if row["scale"]:
            self.scale, self.headings = Scale.parse(row["scale"]), row["headings"].split(DIVIDER)
        if (band := spelling(row["band"])) == PRACTICE:
            return
        if band not in BANDS:
            raise UserError(f"{at}: There is no band '{row['band']}'. Use the key as it was written.")
        item, rank, score = (_number(row, column, at) for column in ("item", "rank", "score"))
        self.items[name] = Keyed(
            int(item), row["sentence"], row["frame"], row["word"], band, int(rank), score
        )


def _columns(cells: list[str]) -> dict[str, int]:
    columns = {spelling(cell): column for column, cell in enumerate(cells)}
    return columns if columns.keys() >= NEEDED else {}


def _number(row: dict[str, str], column: str, at: str) -> float:
    if (value := number(row[column])) is None:
        raise UserError(f"{at}: The {column} '{row[column]}' is no number. Use the key as it was written.")
    return value
