"""`morphlab report`: run folders as tables, plots and one web page."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from morphlab.workflows.report.tables import Table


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
    from morphlab.workflows.report.write import build_report, write_report

    built = build_report(folders, compare)
    for line in built.skipped:
        print(f"Skipped {line}", file=sys.stderr)
    written = write_report(built, out, csv)
    for table in built.tables:
        _show(table)
    print("Brackets hold 95% intervals. Wrote:", *written, sep="\n  ", file=sys.stderr)


def _show(table: "Table") -> None:
    import rich.box
    import rich.console
    import rich.table

    # A file or pipe gets each row on one line.
    width = None if sys.stdout.isatty() else 1000
    console = rich.console.Console(width=width, markup=False, emoji=False, highlight=False)
    console.print(table.title, style="bold")
    for columns in _fitting_columns(table, console.width):
        grid = rich.table.Table(
            box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for column in columns:
            grid.add_column(table.header[column], overflow="fold")
        for row in table.rows:
            if any(row[column] for column in columns[table.labels :]):
                grid.add_row(*(row[column] for column in columns))
        console.print(grid)
        console.print()
    for note in table.notes:
        console.print(note, end="\n\n")


def _fitting_columns(table: "Table", width: int) -> list[list[int]]:
    """Cut a wide table into blocks that each repeat the labels. A task's two figures stay together."""
    widths = [max(map(len, column)) + 2 for column in zip(table.header, *table.rows, strict=True)]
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
