"""Reading tables as people save them, and writing sheets that are safe to open."""

from morphlab.data.tables.memory import Rows
from morphlab.data.tables.read import HEAD, Line, Origin, place, read_table
from morphlab.data.tables.write import check_sheet_path, write_sheet

__all__ = ["HEAD", "Line", "Origin", "Rows", "check_sheet_path", "place", "read_table", "write_sheet"]
