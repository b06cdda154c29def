"""Writing a survey's two files: the page or sheet for speakers, and the key."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from morphlab.api.frames import listed
from morphlab.api.sharing.pages import check_path, is_page
from morphlab.api.surveys.items import Item
from morphlab.api.surveys.key import KEY, key_table
from morphlab.api.surveys.page import survey_page
from morphlab.api.surveys.wording import SurveyWording
from morphlab.core.errors import UserError
from morphlab.core.files import write_text
from morphlab.data.tables import read_table, write_sheet
from morphlab.data.tables.write import Cell

SHEET = ["item", "sentence", "rating", "comment"]


def write_survey(
    items: Sequence[Item], out: Path | str, wording: SurveyWording | Path | str | None = None
) -> Path:
    """Write a new page (.html) or sheet for speakers and the key beside it, and return the key's path.

    `wording` may be the path of a sheet of words. Without it a page is in English, and a sheet is bare.
    """
    items = listed(items, "items")
    if not items or not all(isinstance(item, Item) for item in items) or not isinstance(out, str | PathLike):
        raise UserError("Give the items that `make_survey` returned, and then the name of a new file.")
    out = Path(out).expanduser()
    check_path(out)
    words = SurveyWording.of(wording) if wording or is_page(out) else None
    key = out.with_name(f"{out.stem}.key{'.csv' if is_page(out) else out.suffix}")
    table = key_table(items, words)
    if not _holds(key, table):  # an attempt that was killed between the two files has left this very key
        _write(key, table)
    if is_page(out):
        write_text(out, survey_page(items, words, out.stem))
    else:
        _write(out, [*(_top(words) if words else [SHEET]), *([*row[:2], None, None] for row in table[1:])])
    return key


def _top(wording: SurveyWording) -> list[Sequence[Cell]]:
    """The rows above a sheet's items. Long text goes in the wide column of the sentences."""
    *header, speaker = wording.headings
    paragraphs = [[None, text] for text in (wording.title, *wording.paragraphs(wording.instructions))]
    scale: list[list[Cell]] = [[point, label] for point, label in enumerate(wording.scale, 1)]
    return [*paragraphs, [], *scale, [], [speaker, ""], [], header]


def _write(path: Path, table: Sequence[Sequence[Cell]]) -> None:
    write_sheet(path, [str(cell or "") for cell in table[0]], table[1:])


def _holds(key: Path, table: list[list[Cell]]) -> bool:
    """Whether the file has these rows. Scores are not compared, since each format writes them its own way."""
    written = read_table(key, is_table=lambda found: True) if key.is_file() else ()
    return [_essence(cells) for _, cells in written] == list(map(_essence, table))


def _essence(row: Sequence[Cell]) -> list[str]:
    cells = (*row[: KEY.index("score")], *row[len(KEY) :])
    return ["".join(filter(str.isprintable, str(cell))).replace(" ", "") for cell in cells]
