"""A split's scores apart for the lemmas and the bundles that training had, and those that it lacked."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from morphlab.api.morphology import Morphology
from morphlab.core.metrics import row_scores
from morphlab.core.model_folder import read_json
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.rows import Row


def subsets(model: Morphology, answers: Iterable[tuple[Row, str, str]]) -> dict[str, dict[str, float]]:
    """Score rows, each with its gold and its prediction, under names such as `unseen_lemmas`.

    A subset without rows is left out.
    """
    if (trained := training_rows(model)) is None:
        return {}
    cell = model.inventory.tagset.cell
    lemmas, cells = {normalize(row.lemma) for row in trained}, {cell(row.tags) for row in trained}
    members = defaultdict(list)
    for row, gold, predicted in answers:
        scores = row_scores(gold, predicted, model.task.name)
        if row.lemma:
            members["seen_lemmas" if normalize(row.lemma) in lemmas else "unseen_lemmas"].append(scores)
        members["seen_bundles" if cell(row.tags) in cells else "unseen_bundles"].append(scores)
    return {
        name: {"n": len(rows)} | {metric: fmean(row[metric] for row in rows) for metric in rows[0]}
        for name, rows in members.items()
    }


def training_rows(model: Morphology) -> list[Row] | None:
    """The rows that a model learned from. One of format 1 has no record of them."""
    path = model.folder / "rows.json"
    return [Row(*row) for row in read_json(path)[0]] if path.exists() else None
