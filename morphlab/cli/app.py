"""The `morphlab` command. Each subcommand imports its heavy libraries only when it runs."""

from typing import Annotated

import typer

from morphlab.cli.completion import ask, check, complete
from morphlab.cli.console import handled
from morphlab.cli.corpus import corpus
from morphlab.cli.dashboard import dashboard
from morphlab.cli.fill import fill
from morphlab.cli.paradigm import paradigm
from morphlab.cli.predict import predict
from morphlab.cli.ratings import ratings
from morphlab.cli.report import report
from morphlab.cli.run import run
from morphlab.cli.score import score
from morphlab.cli.share import share
from morphlab.cli.survey import survey
from morphlab.cli.workbench import workbench

app = typer.Typer(
    help="Inflection, reinflection, analysis and frame filling for any language.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"morphlab {version('morphlab')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


app.command()(workbench)
app.command()(complete)
app.command()(check)
app.command()(ask)
app.command()(share)
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
)(run)
app.command()(predict)
app.command()(paradigm)
app.command()(fill)
app.command()(survey)
app.command()(ratings)
app.command()(score)
app.command()(report)
app.command()(dashboard)
app.command()(corpus)


def main() -> None:
    with handled():
        app()
