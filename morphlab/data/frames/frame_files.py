"""Files of frames and lists of candidate words, as people type them or keep them in a sheet."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.data.frames.frame import BLANK, WORD, Frame
from morphlab.data.frames.slot import with_parts
from morphlab.data.morphology.markers import SPREADSHEET_ERROR
from morphlab.data.tables import HEAD, Line, Retyped, place, read_table

FRAME_HEADINGS = ("frame", "frames", "sentence", "sentences", "masked sentence", "text")
WORD_HEADINGS = ("answer", "gold", "target", "candidate", "candidates", "form", "forms", "word", "words")
NUMBER = re.compile(r"\(?\d+[.)]\s+(?=\S)")
MOST_FAULTS = 20


def read_frames(path: Path | str, answers: bool, encoding: str | None = None) -> list[Frame]:
    """Read one frame a row, then the word that was blanked. A header allows any order of columns."""
    lines = list(read_table(path, encoding=encoding, is_table=partial(_holds_frames, answers)))
    lines = [line for line in lines if not _is_comment(line[1]) or _has_blank(line[1])]
    header, lines = _header(lines, FRAME_HEADINGS)
    frames, faults = [], []
    for number, cells in _unnumbered(lines):
        if header and _names(cells) == header:
            continue
        text, answer = _by_heading(header, cells) if header else _by_place(cells)
        try:
            frames.append(Frame.parse(text, answer))
            if answers and (damage := _damage(answer)):
                raise UserError(damage)
            if answers and len(answer.split()) != 1:
                raise UserError("The frame needs its answer, one word, in the next column.")
            if not header and Path(path).suffix.lower() == ".csv" and answer and not WORD.fullmatch(answer):
                raise UserError("A comma may have cut the frame in two. Quote it, or name the file .txt.")
        except UserError as error:
            faults.append(f"{place(path, number)}: {error}")
    _refuse(faults)
    if not frames:
        raise UserError(f"{place(path)} holds no frames. Write one on each line, with ___ for the blank.")
    return with_parts(frames) if answers else frames


def read_words(path: Path | str, encoding: str | None = None) -> list[str]:
    """Read one word a row, from the first column or the one that a header calls word, form or candidate."""
    lines = list(read_table(path, encoding=encoding, is_table=partial(_has_heading, WORD_HEADINGS)))
    lines = [line for line in lines if not _is_comment(line[1])]
    is_sheet = Path(path).suffix.lower() in (".csv", ".xlsx")
    is_list = not is_sheet and all(len(cells) == 1 for _, cells in lines)
    header, lines = ([], lines) if is_list else _header(lines, WORD_HEADINGS)
    words, faults = [], []
    for number, cells in _unnumbered(lines):
        word = _cell(header, cells, WORD_HEADINGS) if header else _by_place(cells)[0]
        if damage := _damage(word):
            faults.append(f"{place(path, number)}: {damage}")
        elif word and not _is_word(word):
            faults.append(f"{place(path, number)}: '{word[:40]}' is not a word. Write one on each line.")
        words.append(word)
    _refuse(faults)
    if not any(words):
        raise UserError(f"{place(path)} holds no words. Write one on each line.")
    return list(filter(None, words))


def _is_comment(cells: list[str]) -> bool:
    """Whether a row opens with `#`, unless that is a spreadsheet's error or the heading of row numbers."""
    is_heading = cells[0] == "#" and any(cells[1:])
    return cells[0].startswith("#") and not is_heading and not SPREADSHEET_ERROR.fullmatch(cells[0])


def _is_word(text: str) -> bool:
    return any(map(str.isalnum, text)) and not any(mark in text for mark in ",;\t") and not BLANK.search(text)


def _damage(word: str) -> str:
    """Say how a spreadsheet has lost what was typed in a cell, or return "" if it has not."""
    if SPREADSHEET_ERROR.fullmatch(word):
        return f"'{word}' is a spreadsheet's error. Type the word again."
    if isinstance(word, Retyped):
        return f"The spreadsheet holds '{word}' as {word.kind}. Format the cell as text and type it again."
    return ""


def _refuse(faults: list[str]) -> None:
    if faults:
        more = [f"There are {len(faults) - MOST_FAULTS:,} more."] if len(faults) > MOST_FAULTS else []
        raise UserError("\n".join(faults[:MOST_FAULTS] + more))


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Remove a number typed before each row's text, as in `(1) ...`. On some rows only, it is text."""
    if len(lines) > 1 and all(NUMBER.match(cells[0]) for _, cells in lines):
        return [(number, [NUMBER.sub("", first, 1), *rest]) for number, (first, *rest) in lines]
    return lines


def _holds_frames(answers: bool, rows: list[list[str]]) -> bool:
    """Whether commas divide the rows: under a header, or where each frame is followed by its answer."""
    framed = [list(filter(None, row)) for row in rows if _has_blank(row)]
    paired = answers and bool(framed) and all(len(row) == 2 and " " not in row[1] for row in framed)
    return paired or _has_heading(FRAME_HEADINGS, rows)


def _has_heading(headings: Sequence[str], rows: list[list[str]]) -> bool:
    return len(_header(list(enumerate(rows)), headings)[0]) > 1


def _header(lines: list[Line], headings: Sequence[str]) -> tuple[list[str], list[Line]]:
    """The header and the rows below it. Only a title, which has no blank and one cell, may be above it."""
    for at, (_, cells) in enumerate(lines[:HEAD]):
        if _has_blank(cells):
            break
        if set(headings).intersection(_names(cells)) and (
            at == 0 or len(cells) > 1 or headings == FRAME_HEADINGS
        ):
            return _names(cells), lines[at + 1 :]
    return [], lines


def _has_blank(cells: list[str]) -> bool:
    return any(map(BLANK.search, cells))


def _names(cells: list[str]) -> list[str]:
    return [" ".join(cell.casefold().replace("_", " ").split()) for cell in cells]


def _cell(header: list[str], cells: list[str], headings: Sequence[str]) -> str:
    named = dict(zip(header, cells, strict=False))
    return next((named.get(heading, "") for heading in headings if heading in header), "")


def _by_heading(header: list[str], cells: list[str]) -> tuple[str, str]:
    return _cell(header, cells, FRAME_HEADINGS), _cell(header, cells, WORD_HEADINGS)


def _by_place(cells: list[str]) -> tuple[str, str]:
    """The first two cells, after any that number the row. Of a frame and its answer, the frame is first."""
    while len(cells) > 1 and (not cells[0] or (cells[0].strip("().").isdigit() and cells[1])):
        cells = cells[1:]
    if len(cells) == 2 and _has_blank(cells[1:]) and not _has_blank(cells[:1]):
        return cells[1], cells[0]
    return cells[0], cells[1] if len(cells) > 1 else ""
