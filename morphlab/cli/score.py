"""`morphlab score`: the shared task's measures for a file of predictions."""

import json
from typing import Annotated

import typer

from morphlab.cli.options import Gap, NoForm, Variants
from morphlab.data.morphology.rows import TASKS


def score(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="The table with the right answers.")],
    predicted: Annotated[str, typer.Argument(metavar="PRED", help="The predictions; - is standard input.")],
    task: Annotated[str, typer.Option(help=f"One of: {', '.join(TASKS)}.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    columns: Annotated[str | None, typer.Option(help="The columns of GOLD, such as lemma,form,tags.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The files' encoding, if it is not Unicode.")] = None,
    gap: Gap = None,
    none: NoForm = None,
    variants: Variants = None,
) -> None:
    """Score predictions against gold answers, row by row."""
    from morphlab.api import scoring

    scores = scoring.score(gold, predicted, task, columns, encoding, gap=gap, none=none, variants=variants)
    if as_json:
        print(json.dumps({name: round(value, 6) for name, value in scores.items()}))
    else:
        for name, value in scores.items():
            print(f"{name:<20}{round(value, 3):>10}")
