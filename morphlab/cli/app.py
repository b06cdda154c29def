"""The `morphlab` command. Each subcommand imports its heavy libraries only when it runs."""

import sys

import typer

from morphlab.cli.corpus import corpus
from morphlab.cli.report import report
from morphlab.cli.score import score
from morphlab.errors import UserError

app = typer.Typer(
    help="Inflection, reinflection, analysis and frame filling for any language.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def commands() -> None:
    pass


app.command()(score)
app.command()(report)
app.command()(corpus)


def main() -> None:
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
