"""`morphlab report`: run folders as tables, plots and one web page."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from morphlab.cli.printing import print_table

if TYPE_CHECKING:
    from morphlab.runs.report.score_tables import Table


def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Runs, or folders that hold runs.")],
    out: Annotated[Path, typer.Option(help="The folder for the page, CSV files and plots.")] = Path("report"),
    csv: Annotated[Path | None, typer.Option(help="Write the CSV table to this file instead.")] = None,
    compare: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Two systems to compare row by row, named as in the tables."),
    ] = None,
) -> None:
    """Gather runs into tables, plots and one web page."""
    from morphlab.runs.report.reporting import build_report, write_report

    built = build_report(folders, compare)
    for line in built.skipped:
        print(f"Skipped {line}", file=sys.stderr)
    written = write_report(built, out, csv)
    for table in built.tables:
        _show(table)
    print("Brackets hold 95% intervals. Wrote:", *written, sep="\n  ", file=sys.stderr)


def _show(table: "Table") -> None:
    print(table.title)
    # A file or pipe gets each row on one line.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for columns in _fitting_columns(table, width):
        rows = (row for row in table.rows if any(row[column] for column in columns[table.labels :]))
        print_table([table.header[i] for i in columns], ([row[i] for i in columns] for row in rows))
    for note in table.notes:
        print(note, end="\n\n")


def _fitting_columns(table: "Table", width: int) -> list[list[int]]:
    """Cut a wide table into blocks that each repeat the labels. A task's two figures stay together."""
    widths = [
        max(map(len, "\n".join(column).split("\n"))) + 3
        for column in zip(table.header, *table.rows, strict=True)
    ]
    columns = list(range(len(widths)))
    labels = columns[: table.labels]
    blocks: list[list[int]] = []
    for start in columns[table.labels :: 2]:
        pair = columns[start : start + 2]
        if blocks and sum(widths[column] for column in blocks[-1] + pair) <= width:
            blocks[-1] += pair
        else:
            blocks.append(labels + pair)
    return blocks
