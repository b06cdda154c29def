"""`morphlab dashboard`: the project's dashboard on Weights & Biases."""

from typing import Annotated

import typer


def dashboard(
    project: Annotated[str, typer.Option(envvar="WANDB_PROJECT", help="The W&B project.")] = "morphlab",
    entity: Annotated[
        str | None, typer.Option(help="Its team or user; by default that of the login.")
    ] = None,
) -> None:
    """Create a W&B dashboard for the runs made with logger=wandb, and print its address."""
    from morphlab.runs.wandb.dashboard import create

    print(create(project, entity))
