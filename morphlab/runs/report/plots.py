"""The report's plots: scores by system and against N, P@k, P@1 and learning curves."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogLocator, NullFormatter

from morphlab.runs.report.finding import P_AT_K
from morphlab.runs.report.results import HEADLINE, Result
from morphlab.runs.report.sweeps import Sweep
from morphlab.runs.report.systems import grouped

STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser has fonts for scripts that matplotlib lacks
    "svg.hashsalt": "morphlab",
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titley": 1.0,  # or every draw measures the axes again to place the title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
AXIS_LABELS = {
    "exact_match": "exact match (higher is better)",
    "edit_distance": "edit distance (lower is better)",
    "f1": "F1 (higher is better)",
}
LOSSES = "train/loss", "dev/loss"
ACCURACY = "dev/accuracy"
MOST_SYSTEMS = 10
"""As many as there are colours."""
MARKERS = "os^Dv"


class Plot(NamedTuple):
    name: str
    caption: str
    svg: str
    png: bytes


def draw_plots(results: Sequence[Result], sweeps: Sequence[Sweep]) -> list[Plot]:
    plots = []
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        for task, swept in grouped(sweeps, lambda sweep: sweep.task).items():
            caption = f"{task}: score against N. Lines are means over seeds, and dots are single seeds."
            plots.append(_render(f"score-by-n-{task}", caption, _score_by_n(swept)))
        swept_tasks = {sweep.task for sweep in sweeps}
        for task, scored in grouped(results, lambda result: result.task).items():
            if (
                task in HEADLINE.keys() - swept_tasks
                and 1 < len({one.name for one in scored}) <= MOST_SYSTEMS
            ):
                caption = f"{task}: each system's score, with its 95% interval. Small dots are single seeds."
                plots.append(_render(f"score-by-system-{task}", caption, _score_by_system(scored)))
        frames = [result for result in results if result.task == "frames"]
        for split, fillers in grouped(frames, lambda result: result.split).items():
            caption = f"Frames, {split}: how often the word is among the first k candidates."
            plots.append(_render(f"p-at-k-{split}", caption, _p_at_k(fillers)))
            caption = f"Frames, {split}: P@1, with 95% intervals."
            plots.append(_render(f"p-at-1-{split}", caption, _p_at_1(fillers)))
        trained = [
            result
            for result in results
            if result.leads and any(run.curves.keys() & LOSSES for run in result.runs)
        ]
        for task, learners in grouped(trained, lambda result: result.task).items():
            caption = f"{task}: loss on dev (with markers) and in training (faint), for each seed."
            plots.append(_render(f"loss-{task}", caption, _learning_curves(learners)))
            if judged := [one for one in learners if any(ACCURACY in run.curves for run in one.runs)]:
                caption = f"{task}: the share of dev rows that greedy decoding gets right, for each seed."
                plots.append(_render(f"accuracy-{task}", caption, _accuracy_curves(judged)))
    return plots


def _score_by_system(results: Sequence[Result]) -> Figure:
    tables = grouped(results, lambda result: f"{result.data_label}, {result.split}")
    metric, styles = HEADLINE[results[0].task], _styles(results)
    lines = len({result.lang for result in results}) * (len(styles) + 1)
    figure, panels = _panels(len(tables), height=max(2.8, 1 + 0.11 * lines))
    for axes, title in zip(panels, sorted(tables), strict=True):
        langs = sorted({result.lang for result in tables[title]})
        for result in tables[title]:
            style = styles[result.name]
            place = langs.index(result.lang) + (list(styles).index(result.name) + 1) / (len(styles) + 1) - 0.5
            seeds = result.by_seed(metric)
            axes.plot(result.scores[metric], place, linestyle="", markersize=4, **style)
            axes.plot(seeds, [place] * len(seeds), ".", color=style["color"], markersize=3, alpha=0.5)
            if metric in result.intervals:
                axes.hlines(place, *result.intervals[metric], color=style["color"], linewidth=1)
            if published := result.published:
                middle = langs.index(result.lang)
                axes.vlines(published[metric], middle - 0.4, middle + 0.4, color="grey", label="published")
        axes.set(title=textwrap.fill(title, 40), xlabel=AXIS_LABELS[metric], ylim=(len(langs) - 0.5, -0.5))
        axes.set_yticks(range(len(langs)), langs)
    return figure


def _score_by_n(sweeps: Sequence[Sweep]) -> Figure:
    figure, panels = _panels(len(sweeps))
    for axes, sweep in zip(panels, sweeps, strict=True):
        metric = HEADLINE[sweep.task]
        for number, (split, points) in enumerate(sorted(sweep.points.items())):
            sizes, color = sorted(points), f"C{number}"
            mark = max(result.seen.mark for result in points.values())
            scores = [points[n].scores[metric] for n in sizes]
            style = "--o" if mark else "-o"
            axes.plot(sizes, scores, style, color=color, label=split + mark)
            seeds = [(n, run.splits[split].scores[metric]) for n in sizes for run in points[n].runs]
            axes.plot(*zip(*seeds, strict=True), ".", color=color, alpha=0.4)
        axes.axvline(sweep.best_n, color="grey", linestyle=":", label="best N on dev")
        axes.set_title(f"{sweep.lang}: best N = {sweep.best_n}\n" + textwrap.fill(str(sweep.system), 40))
        axes.set(xlabel="hallucinated rows (N)", ylabel=AXIS_LABELS[metric])
        axes.set_xscale("symlog", linthresh=min(filter(None, sweep.points["dev"])), linscale=0.5)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.autoscale_view()  # the margins were made for a linear axis
    return figure


def _p_at_k(results: Sequence[Result]) -> Figure:
    langs = grouped(results, lambda result: result.lang)
    figure, panels = _panels(len(langs))
    ks, styles = range(1, len(P_AT_K) + 1), _styles(results)
    for axes, lang in zip(panels, sorted(langs), strict=True):
        for result in langs[lang]:
            axes.plot(ks, [result.scores[metric] for metric in P_AT_K], **styles[result.name])
        axes.set(title=lang, xlabel="k", ylabel="P@k (%)", xticks=ks, ylim=(0, None))
    return figure


def _p_at_1(results: Sequence[Result]) -> Figure:
    langs = grouped(results, lambda result: result.lang)
    figure, panels = _panels(len(langs))
    styles = _styles(results)
    for axes, lang in zip(panels, sorted(langs), strict=True):
        for place, result in enumerate(langs[lang]):
            score, style = result.scores["p_at_1"], styles[result.name]
            low, high = result.intervals.get("p_at_1", (score, score))
            axes.bar(place, score, color=style["color"], label=style["label"])
            axes.vlines(place, low, high, color="black")
            axes.annotate(f"{score:.1f}", (place, high), (0, 2), textcoords="offset points", ha="center")
        axes.set(title=lang, ylabel="P@1 (%)", xticks=[], xlim=(-0.7, max(map(len, langs.values())) - 0.3))
        axes.margins(y=0.12)
    return figure


def _learning_curves(results: Sequence[Result]) -> Figure:
    figure = _curves(results, "dev/loss", "train/loss")
    for axes in figure.axes:
        axes.set(ylabel="loss", yscale="log")
        axes.yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        axes.yaxis.set_major_formatter("{x:g}")
    return figure


def _accuracy_curves(results: Sequence[Result]) -> Figure:
    figure = _curves(results, ACCURACY)
    for axes in figure.axes:
        axes.set(ylabel="dev accuracy (%)")
    return figure


def _curves(results: Sequence[Result], marked: str, faint: str = "") -> Figure:
    """Draw each run's curves of those names, in a panel for each language."""
    cells = grouped(results, lambda result: f"{result.lang}, {result.data_label}")
    figure, panels = _panels(len(cells))
    styles = _styles(results)
    for axes, title in zip(panels, sorted(cells), strict=True):
        runs = {run.folder: (result.name, run) for result in cells[title] for run in result.runs}
        for system, run in runs.values():
            behind, points = (sorted(run.curves.get(name, [])) for name in (faint, marked))
            axes.plot(*zip(*behind, strict=True), color=styles[system]["color"], alpha=0.35, linewidth=1)
            axes.plot([step for step, _ in points], [y for _, y in points], markersize=3, **styles[system])
        axes.set(title=textwrap.fill(title, 40), xlabel="step")
        axes.locator_params("x", nbins=5)
    return figure


def _styles(results: Sequence[Result]) -> dict[str, dict]:
    systems = dict.fromkeys(result.name for result in results)
    return {
        system: {"label": system, "color": f"C{number}", "marker": MARKERS[(number + number // 10) % 5]}
        for number, system in enumerate(systems)
    }


def _panels(count: int, height: float = 2.8) -> tuple[Figure, list[Axes]]:
    columns = min(count, 3)
    rows = -(-count // columns)
    figure = Figure(figsize=(max(3.5 * columns, 5), height * rows))
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def _render(name: str, caption: str, figure: Figure) -> Plot:
    # A figure that owns a layout engine is drawn twice each time it is saved. One layout serves both
    # formats, and the legend hangs below it, however many systems it lists.
    ConstrainedLayoutEngine().execute(figure)
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    columns = max(1, int(12 * figure.get_figwidth()) // (max(map(len, entries)) + 6))
    figure.legend(
        entries.values(), entries.keys(), loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns
    )
    bounds = figure.get_tightbbox().padded(0.1)
    svg, png = io.StringIO(), io.BytesIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(svg, format="svg", bbox_inches=bounds, metadata=no_metadata)
    figure.savefig(png, format="png", bbox_inches=bounds, dpi=150)
    return Plot(name, caption, "<svg" + svg.getvalue().partition("<svg")[2], png.getvalue())
