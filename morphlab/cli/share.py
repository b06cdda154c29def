"""`morphlab share`: a conjugator or a word list for the community."""

from pathlib import Path
from typing import Annotated

import typer

from morphlab.cli.completion import Answers, Table
from morphlab.cli.options import Columns, Encoding, Gap, NoForm, Variants
from morphlab.core.errors import UserError


def share(
    table: Table,
    out: Annotated[
        Path | None, typer.Option(help="A new .html file for a conjugator, or a sheet for a word list.")
    ] = None,
    guesses: Annotated[bool, typer.Option("--guesses", help="Include guesses, and mark them.")] = False,
    wording: Annotated[Path | None, typer.Option(help="A sheet with the conjugator's own words.")] = None,
    write_wording: Annotated[Path | None, typer.Option(help="Write a new sheet for --wording.")] = None,
    answers: Answers = None,
    columns: Columns = None,
    encoding: Encoding = None,
    gap: Gap = None,
    none: NoForm = None,
    variants: Variants = None,
) -> None:
    """Write a table's attested forms as a conjugator that works offline on a phone, or as a word list."""
    from morphlab.api import sharing
    from morphlab.api.sharing.pages import check_path

    if not (out or write_wording):
        raise UserError("Name a new file with --out: words.html for a conjugator, or words.xlsx for a list.")
    if out:
        check_path(out)
    words = sharing.ConjugatorWording.of(wording)
    paradigms = sharing.read_paradigms(
        table,
        guesses=guesses,
        answers=answers,
        columns=columns,
        encoding=encoding,
        gap=gap,
        none=none,
        variants=variants,
    )
    if write_wording:
        words.labelling(paradigms).write(write_wording)
        print(f"Wrote {write_wording}. Reword its column `text`, and give it with --wording.")
    if out:
        lemmas, forms, guessed = sharing.share(paradigms, out, guesses=guesses, wording=words)
        which = f"{guessed:,} of them marked as guesses" if guessed else "all attested"
        print(f"Wrote {out}: {forms:,} forms of {lemmas:,} lemma{'s' * (lemmas > 1)}, {which}.")
