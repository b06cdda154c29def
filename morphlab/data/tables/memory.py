"""A table that a Python caller holds in memory."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from morphlab.core.errors import UserError


@dataclass(frozen=True)
class Rows:
    """Text cells, which every reader takes in place of a file's path."""

    cells: list[list[str]]

    @classmethod
    def of(cls, rows: Any) -> Self:
        """Take tuples, named tuples, dicts or a pandas DataFrame. Names become the header."""
        if hasattr(rows, "to_dict"):
            rows = rows.to_dict("records")
        if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
            raise UserError("Give rows as a list of tuples or of dicts, such as [('go', 'V;PST', 'went')].")
        records = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
        if records and all(isinstance(record, Mapping) for record in records):
            header = list(dict.fromkeys(key for record in records for key in record))
            records = [header, *([record.get(key) for key in header] for record in records)]
        for number, record in enumerate(records, 1):
            if not isinstance(record, list | tuple):
                raise UserError(
                    f"Row {number} is {record!r}. Give every row as a tuple, or every row as a dict."
                )
        return cls([[_text(cell) for cell in record] for record in records])

    def __str__(self) -> str:
        return "the rows"


def _text(cell: object) -> str:
    return "" if cell is None or cell != cell else str(cell).strip()  # NaN is pandas's blank
