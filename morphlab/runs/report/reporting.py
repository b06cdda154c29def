"""The report as a whole, and its files."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from morphlab.core.errors import UserError
from morphlab.data.morphology.rows import TASKS
from morphlab.data.tables.write import FORMULA
from morphlab.runs.report import score_tables as tables
from morphlab.runs.report.comparisons import compare
from morphlab.runs.report.finding import SURFACE_METRICS, read_runs
from morphlab.runs.report.mistakes import find_mistakes
from morphlab.runs.report.plots import Plot, draw_plots
from morphlab.runs.report.receipts import SIGNATURE, save
from morphlab.runs.report.results import Result, gather
from morphlab.runs.report.sweeps import Sweep, sweeps
from morphlab.runs.report.systems import grouped

COLUMNS = {
    "morphology": ("model", "task", "lang", "split", *SURFACE_METRICS, "f1", "cpu_seconds"),
    "frames": ("model", "lang", "split", "p_at_1", "p_at_10"),
}


@dataclass(frozen=True)
class Report:
    results: list[Result]
    sweeps: list[Sweep]
    tables: list[tables.Table]
    skipped: list[str]


def report(
    *folders: Path | str,
    out: Path | str = "report",
    csv: Path | str | None = None,
    compare: tuple[str, str] | None = None,
) -> Report:
    """Gather the runs under the folders and write their report, as `morphlab report` does."""
    built = build_report([Path(folder) for folder in folders], compare)
    write_report(built, Path(out), Path(csv) if csv else None)
    return built


def build_report(folders: Sequence[Path], compared: tuple[str, str] | None = None) -> Report:
    runs, skipped = read_runs(folders)
    if not runs:
        where = ", ".join(map(str, folders))
        message = f"There is no finished run under {where}. Train one with `morphlab run`."
        raise UserError("\n".join([message, *(f"Skipped {line}" for line in skipped)]))
    results = gather(runs)
    shown = tables.overviews(results)
    shown += tables.subset_tables(results)
    shown += tables.details([result for result in results if result.task not in TASKS])
    if comparisons := compare(results, compared):
        shown.append(tables.comparison_table(comparisons))
    if swept := sweeps(results):
        shown.append(tables.sweep_table(swept, results))
    return Report(results, swept, shown, skipped)


def write_report(report: Report, out: Path, csv_file: Path | None = None) -> list[Path]:
    """Write the page, the CSV files and the plots. A file of the user's is never replaced."""
    kinds = grouped(report.results, lambda result: "morphology" if result.task in TASKS else result.task)
    sheets = {kind: csv_file or out / f"{kind}.csv" for kind in COLUMNS if kind in kinds}
    if csv_file and csv_file.suffix.lower() != ".csv":
        raise UserError(f"--csv writes a CSV file, so end the name {csv_file} with .csv.")
    if csv_file and len(sheets) != 1:
        found = "both morphology and frames runs" if sheets else "no morphology or frames runs"
        raise UserError(f"--csv names one table, but there are {found}. Name other folders, or drop --csv.")
    plots = draw_plots(report.results, report.sweeps)
    files: dict[Path, bytes] = {}
    for plot in plots:
        files |= {out / f"{plot.name}.svg": plot.svg.encode(), out / f"{plot.name}.png": plot.png}
    files |= {path: _csv(kinds[kind], COLUMNS[kind]).encode() for kind, path in sheets.items()}
    return save(out, _page(report, plots), files, csv_file)


def _csv(results: Sequence[Result], columns: Sequence[str]) -> str:
    """Format a table with its formulas guarded. It has no byte-order mark, which would trip up scripts."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for result in results:
        labels = {
            "model": result.name,
            "task": result.task,
            "lang": result.lang,
            "split": result.split,
        }
        guarded = {column: "'" * bool(FORMULA.match(label)) + label for column, label in labels.items()}
        writer.writerow({metric: round(score, 4) for metric, score in result.scores.items()} | guarded)
    return text.getvalue()


def _page(report: Report, plots: Sequence[Plot]) -> str:
    morphology = [result for result in report.results if result.task in TASKS]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["code_points"] = lambda text: " ".join(f"U+{ord(letter):04X}" for letter in text)
    return environment.get_template("page.html.jinja").render(
        report=report,
        signature=SIGNATURE.strip(),
        published=tables.PUBLISHED,
        details=tables.details(morphology),
        plots=plots,
        mistakes=[find_mistakes(result) for result in morphology if result.leads],
        folders=tables.folder_table(report.results),
    )
