"""The report as a whole, and its files."""

import csv
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from morphlab.core.errors import UserError
from morphlab.core.files import atomic, sha256
from morphlab.data.morphology.rows import TASKS
from morphlab.data.tables.write import FORMULA
from morphlab.runs.report import score_tables as tables
from morphlab.runs.report.comparisons import compare
from morphlab.runs.report.finding import SURFACE_METRICS, read_runs
from morphlab.runs.report.mistakes import find_mistakes
from morphlab.runs.report.plots import Plot, draw_plots
from morphlab.runs.report.results import Result, gather
from morphlab.runs.report.sweeps import Sweep, sweeps
from morphlab.runs.report.systems import grouped

PAGE = "report.html"
SIGNATURE = '<meta name="generator" content="morphlab">'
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
    shown += tables.details([result for result in results if result.task not in TASKS])
    if comparisons := compare(results, compared):
        shown.append(tables.comparison_table(comparisons))
    if swept := sweeps(results):
        shown.append(tables.sweep_table(swept, results))
    return Report(results, swept, shown, skipped)


def write_report(report: Report, out: Path, csv_file: Path | None = None) -> list[Path]:
    """Write the page, the CSV files and the plots. Only the files of an earlier report are touched."""
    kinds = grouped(report.results, lambda result: "morphology" if result.task in TASKS else result.task)
    sheets = {kind: csv_file or out / f"{kind}.csv" for kind in COLUMNS if kind in kinds}
    if csv_file and csv_file.suffix.lower() != ".csv":
        raise UserError(f"--csv writes a CSV file, so end the name {csv_file} with .csv.")
    if csv_file and len(sheets) != 1:
        found = "both morphology and frames runs" if sheets else "no morphology or frames runs"
        raise UserError(f"--csv names one table, but there are {found}. Name other folders, or drop --csv.")
    for kind, path in sheets.items():
        if path.exists() and not _opens_with(path, ",".join(COLUMNS[kind]) + "\n"):
            raise UserError(f"{path} is not a report's {kind} table. Move it, or name another with --csv.")

    plots = draw_plots(report.results, report.sweeps)
    pictures: dict[Path, bytes] = {}
    for plot in plots:
        pictures |= {out / f"{plot.name}.svg": plot.svg.encode(), out / f"{plot.name}.png": plot.png}
    receipts = [_receipt(path, hashlib.sha256(content).hexdigest()) for path, content in pictures.items()]
    files = {out / PAGE: _page(report, plots, receipts).encode(), **pictures}
    taken = [path for path in files if path.exists()]
    if taken and not (out / PAGE in taken and _opens_with(out / PAGE, SIGNATURE)):
        raise UserError(f"{taken[0]} is not from an earlier report. Move it, or choose a folder with --out.")

    for path in _earlier_pictures(out) - pictures.keys():
        path.unlink()
    files |= {path: _csv(kinds[kind], COLUMNS[kind]).encode() for kind, path in sheets.items()}
    for path, content in files.items():
        with atomic(path) as partial:
            partial.write_bytes(content)
    return list(files)


def _receipt(picture: Path, digest: str) -> str:
    """The line by which a page records a picture that was written with it."""
    return f'<meta name="plot" content="{picture.name} {digest}">'


def _earlier_pictures(out: Path) -> set[Path]:
    """Those that the folder's page records, and that nobody has changed since."""
    if not (out / PAGE).exists():
        return set()
    lines = set((out / PAGE).read_text(encoding="utf-8", errors="replace").splitlines())
    found = (path for path in out.iterdir() if path.suffix in (".svg", ".png") and path.is_file())
    return {path for path in found if _receipt(path, sha256(path)) in lines}


def _opens_with(path: Path, text: str) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return text in file.read(200)


def _csv(results: Sequence[Result], columns: Sequence[str]) -> str:
    """Scripts read these tables, and would take a sheet's byte-order mark for part of the first column."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for result in results:
        labels = {
            "model": str(result.system),
            "task": result.task,
            "lang": result.lang,
            "split": result.split,
        }
        guarded = {column: "'" * bool(FORMULA.match(label)) + label for column, label in labels.items()}
        writer.writerow({metric: round(score, 4) for metric, score in result.scores.items()} | guarded)
    return text.getvalue()


def _page(report: Report, plots: Sequence[Plot], receipts: Sequence[str]) -> str:
    morphology = [result for result in report.results if result.task in TASKS]
    # Settings are chosen on dev, so test errors are shown only for runs that have no dev set.
    studied = [result for result in morphology if result.split == next(iter(result.runs[0].splits))]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["code_points"] = lambda text: " ".join(f"U+{ord(letter):04X}" for letter in text)
    return environment.get_template("page.html.jinja").render(
        report=report,
        signature=SIGNATURE,
        receipts=receipts,
        published=tables.PUBLISHED,
        details=tables.details(morphology),
        plots=plots,
        mistakes=[find_mistakes(result) for result in studied],
        folders=tables.folder_table(report.results),
    )
