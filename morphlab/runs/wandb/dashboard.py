"""The project's dashboard: a saved W&B workspace over the names that the tracker logs."""

from typing import Any

import wandb
import wandb_workspaces.reports.v2 as panels
from wandb.sdk.lib.service.service_connection import WandbApiFailedError
from wandb_workspaces.workspaces import RunsetSettings, Section, Workspace

from morphlab.core.errors import UserError
from morphlab.runs.report.finding import SPLITS
from morphlab.runs.wandb.client import connecting
from morphlab.runs.wandb.tracker import AXES

SCORES = ("exact_match", "edit_distance", "f1")


def create(project: str, entity: str | None) -> str:
    """Save a new view in the project, and return its address."""
    with connecting("The dashboard needs a login and a connection."):
        entity = entity or wandb.Api().settings["entity"] or wandb.Api().default_entity
        if not entity:
            raise UserError("This W&B login has no default team. Name one with --entity.")
        runs = RunsetSettings(pinned_columns=[f"config:{key}.value" for key in ("task", "lang", "model")])
        workspace = Workspace(entity, project, "morphlab", _sections(), runset_settings=runs)
        try:
            return workspace.save().url
        except WandbApiFailedError as error:
            raise UserError(
                f"W&B did not save the dashboard in {entity}/{project}: {error}. "
                "Check the names, and that the project has a run."
            ) from None


def _sections() -> list[Section]:
    def curves(axis: str) -> list[panels.LinePlot]:
        return [panels.LinePlot(title=name, x=axis, y=[name]) for name in AXES if AXES[name] == axis]

    def bars(*scores: str) -> list[panels.BarPlot]:
        names = [f"{split}/{score}" for split in SPLITS for score in scores]
        return [panels.BarPlot(title=name, metrics=[name]) for name in names]

    hallucination = [
        panels.ScatterPlot(
            title=f"dev/{score} against augment.n",
            x=panels.Config("settings.augment.n"),
            y=panels.SummaryMetric(f"dev/{score}"),
        )
        for score in SCORES
    ]
    sections: dict[str, list[Any]] = {
        "Training": curves("step"),
        "Morphology": bars(*SCORES),
        "Hallucination": hallucination,
        "Frames": [*curves("k"), *bars("p_at_1", "p_at_10")],
        "Predictions": [panels.WeavePanelSummaryTable(table_name=f"{split}/predictions") for split in SPLITS],
    }
    return [Section(name=name, panels=content, is_open=True) for name, content in sections.items()]
