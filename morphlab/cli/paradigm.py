"""`morphlab paradigm`: the forms of a lemma."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from morphlab.cli.options import Accelerator, Run
from morphlab.cli.printing import print_table
from morphlab.data.tables import check_sheet_path, write_sheet

COLUMNS = ["lemma", "tags", "form", "confidence", "note"]


def paradigm(
    run: Run,
    lemma: Annotated[
        str, typer.Argument(metavar="LEMMA", help="Put -- before one that starts with a hyphen.")
    ],
    tags: Annotated[str, typer.Option(help="Only the cells with all of these tags, such as 'PST;NEG'.")] = "",
    out: Annotated[Path | None, typer.Option(help="Also write the table to a new CSV or xlsx file.")] = None,
    accelerator: Accelerator = "auto",
) -> None:
    """Print a lemma's forms with the model's confidence, and mark the doubtful ones."""
    from morphlab.api.loading import load_morphology

    if out:
        check_sheet_path(out)
    rows = [
        (
            lemma.strip(),
            cell.tags,
            cell.form,
            round(cell.confidence, 2),
            "attested" if cell.attested else "doubtful" if cell.doubtful else "",
        )
        for cell in load_morphology(run, accelerator).paradigm(lemma, tags)
    ]
    if out:
        write_sheet(out, COLUMNS, rows)
    print_table(COLUMNS[1:], ([bundle, form, f"{p:.2f}", note] for _, bundle, form, p, note in rows))
    if out:
        print(f"Wrote {out}", file=sys.stderr)
