"""`morphlab complete`, `check` and `ask`: the commands for a half-filled table."""

import sys
from collections import Counter
from collections.abc import Sequence
from math import floor
from pathlib import Path
from typing import Annotated, Any

import typer

from morphlab.cli.options import Columns, Encoding, Gap, NoForm, Variants
from morphlab.cli.printing import print_rows
from morphlab.core.progress import LISTENER
from morphlab.data.tables import check_sheet_path, write_sheet

Table = Annotated[str, typer.Argument(metavar="TABLE", help="A table of forms; - is standard input.")]
Answers = Annotated[list[Path] | None, typer.Option(help="A sheet from `ask` that has been filled in.")]
Out = Annotated[Path | None, typer.Option(help="Also write the list to a new CSV, TSV or xlsx file.")]

CELLS = ["lemma", "tags", "form", "status", "confidence", "alternatives", "like"]
FINDINGS = ["line", "lemma", "tags", "form", "problem", "suggestion"]


def complete(
    table: Table,
    settings: Annotated[list[str] | None, typer.Argument(help="Overrides, such as seed=1.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Use analogy alone, and train no network.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write the table in its own shape to a new file.")] = None,
    answers: Answers = None,
    columns: Columns = None,
    encoding: Encoding = None,
    gap: Gap = None,
    none: NoForm = None,
    variants: Variants = None,
) -> None:
    """Fill every gap of a table, and mark the doubtful guesses."""
    from morphlab.runs import completing

    reading = _reading(out, answers, columns, encoding, gap, none, variants)
    cells = completing.complete(table, *settings or (), quick=quick, **reading)
    if out:
        cells.write(out)
    shown = (
        [cell for cell in cells if cell.status in ("predicted", "doubtful")] if sys.stdout.isatty() else cells
    )
    rows = (
        (*cell[:4], _rounded(cell.confidence), " / ".join(cell.alternatives), ", ".join(cell.like))
        for cell in shown
    )
    if not (out and sys.stdout.isatty()):
        print_rows(CELLS, rows)
    counts = Counter(cell.status for cell in cells)
    if gaps := counts["predicted"] + counts["doubtful"]:
        _say(f"Filled {gaps:,} gaps, of which {counts['doubtful']:,} are doubtful. {cells.record}")
    else:
        _say("The table has no gaps.")
    if out:
        _say(f"Wrote {out}. A guess there starts with ≈, or ≈? if doubtful. To accept it, delete that mark.")


def check(
    table: Table,
    out: Out = None,
    answers: Answers = None,
    columns: Columns = None,
    encoding: Encoding = None,
    gap: Gap = None,
    none: NoForm = None,
    variants: Variants = None,
) -> None:
    """List a table's likely slips, conflicts, homonyms and mistyped tags, likeliest first."""
    from morphlab.api.completion import checks

    findings = checks.check(table, **_reading(out, answers, columns, encoding, gap, none, variants))
    _give(FINDINGS, [finding[: len(FINDINGS)] for finding in findings], out, "Nothing looks wrong.")


def ask(
    table: Table,
    number: Annotated[int, typer.Option("--number", "-n", help="How many questions.")] = 25,
    out: Out = None,
    answers: Answers = None,
    columns: Columns = None,
    encoding: Encoding = None,
    gap: Gap = None,
    none: NoForm = None,
    variants: Variants = None,
) -> None:
    """List the gaps whose answers would settle most others, as a sheet to fill in."""
    from morphlab.api.completion import questions

    found = questions.ask(table, number, **_reading(out, answers, columns, encoding, gap, none, variants))
    rows = [(*one[:4], _rounded(one.confidence), one.homonym or "", one.known) for one in found]
    _give(questions.Question._fields, rows, out, "The table has no gaps.")
    if out:
        _say("Write the answers in its column `form`, and give it to `complete` with --answers.")


def _reading(out: Path | None, *options: Any) -> dict[str, Any]:
    """Refuse a bad `out` before any work, and name the options of the Python interface."""
    if out:
        check_sheet_path(out)
    names = "answers", "columns", "encoding", "gap", "none", "variants"
    return dict(zip(names, options, strict=True), progress=LISTENER.get())


def _give(columns: Sequence[str], rows: Sequence[Sequence[Any]], out: Path | None, if_none: str) -> None:
    if out:
        write_sheet(out, columns, rows)
    print_rows(columns, rows)
    if not rows:
        _say(if_none)
    if out:
        _say(f"Wrote {out}")


def _rounded(confidence: float) -> float:
    """Round down, so that no guess shows as certain and no doubtful one as 0.9."""
    return floor(confidence * 1000) / 1000


def _say(text: str) -> None:
    print(text, file=sys.stderr)
