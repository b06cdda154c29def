"""Reading tables as people save them, and writing sheets that are safe to open."""

from morphlab.data.tables.memory import Rows
from morphlab.data.tables.read import HEAD, Dialect, Line, Origin, first_bytes, place, read_lines, read_table
from morphlab.data.tables.write import Retyped, check_sheet_path, write_sheet

__all__ = [
    "HEAD",
    "Dialect",
    "Line",
    "Origin",
    "Retyped",
    "Rows",
    "check_sheet_path",
    "first_bytes",
    "place",
    "read_lines",
    "read_table",
    "write_sheet",
]
