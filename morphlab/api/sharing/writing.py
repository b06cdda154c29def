"""Writing a conjugator or a word list."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from morphlab.api.sharing.conjugator import ConjugatorWording, conjugator_page
from morphlab.api.sharing.lexemes import GUESSED, Cells, paradigms
from morphlab.api.sharing.pages import check_path, is_page
from morphlab.api.sharing.word_list import write_word_list
from morphlab.core.errors import UserError
from morphlab.core.files import write_text


class Shared(NamedTuple):
    """How much a file holds."""

    lemmas: int
    forms: int
    guesses: int
    """Those among the forms."""


def share(
    cells: Cells,
    out: Path | str,
    *,
    glosses: Mapping[str, str] | None = None,
    guesses: bool = False,
    wording: ConjugatorWording | Path | str | None = None,
) -> Shared:
    """Write a new conjugator (.html) or word list (.xlsx, .csv or .tsv) of the attested forms.

    `cells` are `Filled` cells or `Paradigm`s, and `glosses` are by lemma. With `guesses`, those are included
    and marked. `wording`, which may be the path of a sheet of words, is for the conjugator.
    """
    if not isinstance(out, str | PathLike):
        raise UserError("Give the cells, and then the name of a new file.")
    out = Path(out).expanduser()
    check_path(out)
    shared = paradigms(cells, glosses, guesses)
    if is_page(out):
        write_text(out, conjugator_page(shared, ConjugatorWording.of(wording)))
    else:
        write_word_list(shared, out)
    guessed = [cell.status in GUESSED for paradigm in shared for cell in paradigm.cells]
    return Shared(len(shared), len(guessed), sum(guessed))
