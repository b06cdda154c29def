"""The report's tables as text, the same for the terminal and the page."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from morphlab.data.morphology.rows import TASKS
from morphlab.runs.report.comparisons import Comparison
from morphlab.runs.report.finding import AUGMENT_N, SPLITS
from morphlab.runs.report.published_means import PublishedMean, published_means
from morphlab.runs.report.results import HEADLINE, PARTIAL_CREDIT, Result
from morphlab.runs.report.sweeps import Sweep
from morphlab.runs.report.systems import grouped

PUBLISHED = "published"
MEAN = "mean"
NEEDS_SEEDS = "needs seeds"
SUBSETS = "seen_lemmas", "unseen_lemmas", "seen_bundles", "unseen_bundles"


class Metric(NamedTuple):
    name: str
    decimals: int


METRICS = {
    "n": Metric("rows", 0),
    "exact_match": Metric("EM", 1),
    "edit_distance": Metric("ED", 3),
    "edit_distance_bytes": Metric("ED in bytes", 3),
    "f1": Metric("F1", 2),
    "top_5": Metric("top 5", 1),
    "chrf": Metric("chrF", 1),
    "p_at_1": Metric("P@1", 1),
    "p_at_10": Metric("P@10", 1),
    "unusable": Metric("unusable replies", 0),
    "loss": Metric("loss", 3),
    "accuracy": Metric("accuracy", 2),
    "cpu_seconds": Metric("CPU seconds", 0),
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int
    """How many of the first columns name the row. The rest hold figures."""
    notes: Sequence[str] = ()


def overviews(results: Sequence[Result]) -> list[Table]:
    """A table of languages by tasks for each data set and split."""
    morphology = (result for result in results if result.task in TASKS)
    tables = grouped(morphology, lambda result: (result.data_label, SPLITS.index(result.split)))
    return [_overview(tables[key]) for key in sorted(tables)]


def _overview(results: Sequence[Result]) -> Table:
    langs = sorted({result.lang for result in results})
    systems = list(dict.fromkeys(result.name for result in results))
    tasks = [task for task in TASKS if any(result.task == task for result in results)]
    scores = {(result.lang, result.name, result.task): result.scores for result in results}
    ours = {(result.lang, result.name, result.task): result for result in results}
    scores |= {(result.lang, PUBLISHED, result.task): result.published for result in results}
    means = published_means(results)
    others = {(MEAN, f"{PUBLISHED} {one.system}", one.task): one.scores for one in means if one.matched}
    scores |= others
    for task in tasks:
        # Means over different sets of languages would look comparable and not be.
        for system in [*systems, PUBLISHED]:
            parts = [scores.get((lang, system, task), {}) for lang in langs]
            if len(parts) > 1 and all(parts):
                metrics = "exact_match", PARTIAL_CREDIT[task]
                scores[MEAN, system, task] = {key: fmean(part[key] for part in parts) for key in metrics}
    columns = [(task, metric) for task in tasks for metric in ("exact_match", PARTIAL_CREDIT[task])]
    rows = []
    for lang in [*langs, MEAN]:
        for system in [*systems, PUBLISHED, *dict.fromkeys(system for _, system, _ in others)]:
            figures = [
                _with_seeds(metric, ours[lang, system, task])
                if metric == HEADLINE[task] and (lang, system, task) in ours
                else _figure(metric, scores.get((lang, system, task), {}), {})
                for task, metric in columns
            ]
            if any(figures):
                rows.append([lang, system, *figures])
    header = ["lang", "system", *(f"{task}\n{METRICS[metric].name}" for task, metric in columns)]
    notes = _notes_on_n(results) + _notes_on_seen(results)
    if any(len(result.runs) > 1 for result in results):
        notes.append("SD is the standard deviation over seeds. A score without it is from one seed.")
    if any(row[1] == PUBLISHED for row in rows):
        notes.append(
            f"{PUBLISHED}: the shared task's winners (Acikgoz et al. 2022), who give no unit for ED."
        )
    notes += _notes_on_published(means)
    if results[0].known:
        notes.append(
            f"Training also had {results[0].known} forms of each scored lemma, which are not scored. "
            "These figures do not compare with a shared task's."
        )
    return Table(f"{results[0].data_label}, {results[0].split}", header, rows, 2, notes)


def _notes_on_published(means: Sequence[PublishedMean]) -> list[str]:
    """Name each source. A mean over more languages than the table has is given here, and not as a row."""
    notes = []
    for system, tasks in grouped(means, lambda one: one.system).items():
        figures = ", ".join(
            f"{one.task} {METRICS[metric].name} {_figure(metric, one.scores, {})}"
            for one in tasks
            for metric in one.scores
        )
        notes.append(
            f"{PUBLISHED} {system} ({tasks[0].source}), over all {tasks[0].languages} languages: {figures}."
        )
    return notes


def _notes_on_n(results: Sequence[Result]) -> list[str]:
    notes = []
    for (system, task), langs in grouped(results, lambda result: (result.system, result.task)).items():
        sizes = {result.lang: result.runs[0].settings.get(AUGMENT_N) for result in langs}
        if len(set(sizes.values())) > 1:
            listed = ", ".join(f"{lang} {n}" for lang, n in sizes.items())
            notes.append(f"{system}, {task}: {AUGMENT_N} differs by language ({listed}).")
    return notes


def _notes_on_seen(results: Iterable[Result]) -> list[str]:
    """Give each count once. Systems are named only if they differ in it."""
    notes = []
    for cell, members in grouped(results, lambda one: f"{one.task}, {one.lang}, {one.split}").items():
        counts = grouped(members, lambda one: one.seen)
        for seen, sharing in counts.items():
            systems = ", ".join(dict.fromkeys(str(one.system) for one in sharing))
            if seen.rows:
                notes.append(f"{cell}: {seen}{f' by {systems}' * (len(counts) > 1)}.")
    return notes


def details(results: Sequence[Result]) -> list[Table]:
    """Every score of every result, by task."""
    tables = []
    for task, members in grouped(results, lambda result: result.task).items():
        metrics = [metric for metric in METRICS if any(metric in result.scores for result in members)]
        rows = [
            [
                *(result.lang, result.split, result.name, str(len(result.runs))),
                *(_figure(metric, result.scores, result.intervals) for metric in metrics),
            ]
            for result in sorted(members, key=lambda result: (result.lang, result.split))
        ]
        header = ["lang", "split", "system", "seeds", *(METRICS[metric].name for metric in metrics)]
        tables.append(Table(task, header, rows, 3, _notes_on_seen(members)))
    return tables


def subset_tables(results: Sequence[Result]) -> list[Table]:
    """Exact match on seen and on unseen lemmas and bundles, for the results that have both of either."""
    tables = []
    for data, members in grouped(results, lambda result: result.data_label).items():
        rows = []
        for one in sorted(members, key=lambda result: (result.task, result.lang, result.split)):
            parts = [one.subset(name) for name in SUBSETS]
            if all(parts[:2]) or all(parts[2:]):
                figures = [f"{part['exact_match']:.1f} of {part['n']:,.0f}" if part else "" for part in parts]
                rows.append([one.task, one.lang, one.split, one.name, *figures])
        header = ["task", "lang", "split", "system", *(name.replace("_", "\n") for name in SUBSETS)]
        if rows:
            note = "Each cell has the exact match and the number of rows. Seen is what training had."
            tables.append(Table(f"Seen and unseen: {data}", header, rows, 4, [note]))
    return tables


def comparison_table(comparisons: Sequence[Comparison]) -> Table:
    rows = []
    for comparison in comparisons:
        first, metric = comparison.first, PARTIAL_CREDIT[comparison.first.task]
        exact, partial = (
            _figure(key, comparison.differences, comparison.intervals, "+") for key in ("exact_match", metric)
        )
        split, better = first.split + max(first.seen.mark, comparison.second.seen.mark), comparison.winner
        verdict = better or ("unclear" if comparison.has_seeds else NEEDS_SEEDS)
        pair, headline = (first, comparison.second), HEADLINE[first.task]
        seeds = ", ".join(str(len(one.runs)) for one in pair)
        spreads = f"{METRICS[headline].name} " + ", ".join(_spread(headline, one) or "?" for one in pair)
        figures = exact, f"{METRICS[metric].name} {partial}", seeds, spreads
        rows.append([first.task, first.lang, split, verdict, *figures])
    notes = _notes_on_seen(result for pair in comparisons for result in (pair.first, pair.second))
    if not all(comparison.has_seeds for comparison in comparisons):
        notes.append(
            f"{NEEDS_SEEDS}: that interval covers the rows alone, and another seed may reverse the result. "
            "Run both systems with -m seed=0,1,2."
        )
    title = f"Paired comparison: {comparisons[0].first.system} minus {comparisons[0].second.system}"
    header = ["task", "lang", "split", "better", "EM", "ED or F1", "seeds", "SD over seeds"]
    return Table(title, header, rows, 4, notes)


def sweep_table(sweeps: Sequence[Sweep], results: Sequence[Result]) -> Table:
    rows, shown = [], []
    for sweep in sweeps:
        metric = HEADLINE[sweep.task]
        best = [sweep.points.get(split, {}).get(sweep.best_n) for split in SPLITS]
        name = METRICS[metric].name
        figures = [
            f"{name} {_figure(metric, one.scores, one.intervals)}{one.seen.mark}" if one else ""
            for one in best
        ]
        shown += [one for one in best if one]
        rows.append([sweep.task, sweep.lang, str(sweep.system), str(sweep.best_n), *figures])
    swept = {(one.system, one.task, one.lang) for sweep in sweeps for one in sweep.points["dev"].values()}
    notes = [
        f"Not in any sweep: {one.system} ({one.task}, {one.lang})."
        for one in results
        if one.split == "dev"
        and AUGMENT_N in dict(one.system.settings)
        and (one.system, one.task, one.lang) not in swept
    ]
    notes += _notes_on_seen(shown)
    return Table("The best N on dev", ["task", "lang", "system", "best N", *SPLITS], rows, 3, notes)


def folder_table(results: Sequence[Result]) -> Table:
    rows = {
        run.folder: [str(result.system), run.task, run.lang, str(run.seed), str(run.folder)]
        for result in results
        for run in result.runs
    }
    return Table(f"{len(rows)} in all", ["system", "task", "lang", "seed", "folder"], list(rows.values()), 5)


def _spread(metric: str, result: Result) -> str:
    spread = result.spread(metric)
    return "" if spread is None else _figure(metric, {metric: spread}, {})


def _with_seeds(metric: str, result: Result) -> str:
    """A score with its interval, and with the number and the spread of its seeds if there are several."""
    figure, spread = _figure(metric, result.scores, result.intervals), _spread(metric, result)
    return f"{figure} SD {spread} of {len(result.runs)} seeds" if spread else figure


def _figure(
    metric: str, scores: Mapping[str, float], intervals: Mapping[str, tuple[float, float]], sign: str = ""
) -> str:
    if metric not in scores:
        return ""
    style = f"{sign}.{METRICS[metric].decimals}f"
    bounds = (
        " [{:{style}}, {:{style}}]".format(*intervals[metric], style=style) if metric in intervals else ""
    )
    return f"{scores[metric]:{style}}{bounds}"
