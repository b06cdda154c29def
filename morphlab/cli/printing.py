"""Tables on standard output. Rich's own take a second for every 5,000 rows, and a paradigm can have more."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from rich.cells import cell_len, set_cell_size

GAP = "   "
NARROWEST = 4


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table for the eye on a terminal, and otherwise as TSV."""
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(map(str, row)) + "\n" for row in chain([columns], rows))
    elif rows := list(rows):
        print_table(columns, rows)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print cells as plain text, never cut short. On a terminal, the widest columns are folded to fit."""
    table = [list(columns), *([" ".join(str(cell).split()) for cell in row] for row in rows)]
    widths = [max(map(cell_len, "\n".join(column).split("\n"))) for column in zip(*table, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1) - 1
        while sum(widths) > room and max(widths) > NARROWEST:
            widths[widths.index(max(widths))] -= 1
    heading, *body = ("\n".join(_lines(row, widths)) for row in table)
    rule = " " + "─" * (sum(widths) + len(GAP) * (len(widths) - 1))
    print("\n".join(["", heading, rule, *body, ""]))


def _lines(row: list[str], widths: list[int]) -> Iterator[str]:
    for parts in zip_longest(*map(_folded, row, widths), fillvalue=""):
        yield f" {GAP.join(map(set_cell_size, parts, widths))}".rstrip()


def _folded(cell: str, width: int) -> list[str]:
    if "\n" not in cell and cell_len(cell) <= width:
        return [cell]
    from rich.console import Console
    from rich.text import Text

    return [line.plain for line in Text(cell).wrap(Console(), width, overflow="fold")]
