"""`morphlab ratings`: speakers' ratings of a survey, summed up."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from morphlab.cli.options import Encoding
from morphlab.cli.printing import print_rows
from morphlab.data.tables import check_sheet_path


def ratings(
    key: Annotated[Path, typer.Argument(metavar="KEY", help="The key that `survey` wrote.")],
    sheets: Annotated[
        list[Path], typer.Argument(metavar="SHEET...", help="Filled-in sheets, or files that the page saved.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="Also write a new sheet, with each speaker's ratings and comments.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(help="The scale's ends, such as 0-10. By default the key's, or else 1-7.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Sum up a survey: each item's mean and spread, the speakers' agreement, and how the model did."""
    from morphlab.api.ratings import summary

    if out:
        check_sheet_path(out)
    found = summary.ratings(key, sheets, scale=scale, encoding=encoding)
    if out:
        found.write(out)
    print_rows(summary.COLUMNS, (one.cells() for one in found))
    print(found.summary + (f"\nWrote {out}" if out else ""), file=sys.stderr)
