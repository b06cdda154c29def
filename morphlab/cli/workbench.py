"""`morphlab workbench`: the web interface."""

import logging
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

Settings = list[str] | None


def workbench(
    folder: Annotated[Path, typer.Argument(help="The project, or a new folder for one.")] = Path(
        "morphlab-project"
    ),
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="By default, any that is free.", show_default=False)
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    network: Annotated[Settings, typer.Option(help="An override for the network, such as seed=1.")] = None,
    filler: Annotated[Settings, typer.Option(help="An override for the filler's training.")] = None,
) -> None:
    """Work on tables, texts and surveys in your browser, with no network."""
    from morphlab.api.project.project import Project
    from morphlab.web.bench import Bench
    from morphlab.web.server import serve

    def announce(address: str) -> None:
        print(f"The workbench for {project.folder} is at this address. Ctrl-C stops it.", file=sys.stderr)
        print(address, flush=True)

    logging.getLogger("morphlab").handlers = [logging.NullHandler()]  # the page shows the notes
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Project(folder) as project:
        serve(Bench(project, network or (), filler or ()), port, browser, announce)
