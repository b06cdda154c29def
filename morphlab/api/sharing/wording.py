"""The words of a page, which a linguist may put in any language, and the sheet in which they do so."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

import regex

from morphlab.core.errors import UserError
from morphlab.data.tables import place, read_table, write_sheet

HEADER = ["name", "text"]
RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
LEFT_TO_RIGHT = regex.compile(r"\p{bc=L}")


@dataclass(frozen=True, kw_only=True)
class Wording:
    """Named texts, lists of texts and tables of texts, with English defaults."""

    language: str = ""
    """A code such as `fa` or `zu`, by which a browser chooses letter shapes, digits and a voice."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            default = self._default(name)
            if isinstance(default, str):
                if not isinstance(value, str) or (default and not value.strip()):
                    raise UserError(f"The wording's {name} must be some text, and is {value!r:.40}.")
                continue
            kind = Sequence if isinstance(default, tuple) else Mapping
            texts = value.values() if isinstance(value, Mapping) else value
            if isinstance(value, str) or not isinstance(value, kind) or {*map(type, texts)} - {str}:
                wanted = "list" if kind is Sequence else "dict"
                raise UserError(f"The wording's {name} must be a {wanted} of texts, and is {value!r:.40}.")

    @classmethod
    def of(cls, wording: Self | Path | str | None) -> Self:
        """Take a wording, the path of a sheet that holds one, or None for English."""
        if isinstance(wording, str | PathLike):
            return cls.read(wording)
        if not isinstance(wording, cls | None):
            raise UserError(f"Give the wording as a {cls.__name__}, or as the path of a sheet.")
        return wording or cls()

    @classmethod
    def read(cls, path: Path | str, encoding: str | None = None) -> Self:
        """Read a sheet such as `write` makes. Rows with one name are a list, or the paragraphs of a text."""
        given: dict[str, Any] = {}
        for at, label, text in _rows(Path(path).expanduser(), encoding):
            name, _, key = label.partition(":")
            name = "_".join(name.lower().split())
            if name not in (names := cls.__dataclass_fields__):
                raise UserError(f"{at}: Nothing is called '{label}'. The names are {', '.join(names)}.")
            if isinstance(cls._default(name), tuple):
                given.setdefault(name, []).append(text)
            elif text and isinstance(cls._default(name), str):
                given[name] = f"{given.get(name, '')}\n{text}".strip()
            elif text:
                given.setdefault(name, {})[key.strip()] = text
        return cls(**given)

    def write(self, path: Path | str) -> None:
        """Write a new sheet with a row for each text, to be reworded in a spreadsheet."""
        rows: list[tuple[str, str]] = []
        for name, value in vars(self).items():
            if isinstance(value, Mapping):
                rows += [(f"{name}: {key}", text) for key, text in value.items()]
            else:
                texts = self.paragraphs(value) if isinstance(value, str) else value
                rows += [(name, text) for text in texts or [""]]
        write_sheet(Path(path).expanduser(), HEADER, rows)

    @property
    def direction(self) -> str:
        """`rtl` or `ltr`, by the letters of the texts that are no longer the defaults."""
        own = " ".join(
            text for name, text in vars(self).items() if isinstance(text, str) and text != self._default(name)
        )
        return "rtl" if len(RIGHT_TO_LEFT.findall(own)) > len(LEFT_TO_RIGHT.findall(own)) else "ltr"

    @staticmethod
    def paragraphs(text: str) -> list[str]:
        return [line.strip() for line in text.splitlines() if line.strip()]

    @classmethod
    def _default(cls, name: str) -> Any:
        return getattr(cls, name, {})  # the class keeps no default for a table


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    """Yield the place, name and text of each row below the header."""
    lines = read_table(path, encoding=encoding, is_table=lambda rows: any(map(_columns, rows)))
    columns = next(filter(None, (_columns(cells) for _, cells in lines)), None)
    if not columns:
        raise UserError(f"{path} has no columns `name` and `text`. Start from a sheet of --write-wording.")
    for number, cells in lines:
        name, text = ("".join(cells[column : column + 1]) for column in columns)
        if name or text:
            yield place(path, number), name, text


def _columns(cells: list[str]) -> list[int]:
    headings = [cell.lower() for cell in cells]
    return [*map(headings.index, HEADER)] if set(HEADER) <= set(headings) else []
