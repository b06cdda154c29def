"""`data=bitext`: frames drawn from parallel text, which is read once as a stream.

The draw gives each line a lot that depends on the seed and the line's number alone. So runs on the two
sides of a text get the same sentence pairs, and each reads only its own side.
"""

import gzip
import heapq
import re
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import langcodes
from pydantic import PositiveInt, validate_call

from morphlab.core.errors import UserError
from morphlab.core.files import sha256
from morphlab.core.kinds import kind
from morphlab.data.frames.drawing import blank, tokens_of, words
from morphlab.data.frames.frame import MAX_FRAME, WORD
from morphlab.data.frames.scripts import is_undivided
from morphlab.data.frames.sets import FrameSets
from morphlab.data.tables import place

LANGUAGE = r"([a-z]{2,3}(?:_[A-Z][a-z]{3})?)"
PAIR = re.compile(rf"(?:^|\.){LANGUAGE}-{LANGUAGE}(?P<scored>\.bitextf?)?(?:\.tsv|\.txt)?$")
"""A table named for its two languages. In CCMatrix's, which are `scored`, a score comes before them."""


@kind("bitext")
@validate_call
def bitext(
    path: Any,
    lang: str,
    seed: int,
    n: PositiveInt,
    tokenizer: str | None = None,
    column: PositiveInt | None = None,
) -> FrameSets:
    """Draw `n` frames. `column` counts from 1, in a table whose name does not give its languages."""
    sides = _sides(Path(str(path)).expanduser(), lang, column)
    unit = tokens_of(tokenizer) if tokenizer else words
    random = Random(seed)
    lines = enumerate(sentence for file, at in sides.items() for sentence in _sentences(file, at))
    lots = ((random.random(), number, sentence) for number, sentence in lines)
    drawn = heapq.nsmallest(n, (lot for lot in lots if WORD.search(lot[2])))
    in_order = sorted(drawn, key=lambda lot: lot[1])
    frames = [frame for lot, _, sentence in in_order if (frame := blank(sentence, unit, Random(lot)))]
    if not frames:
        raise UserError(f"{path} has no sentence with a word to blank. Check data.path=.")
    if not tokenizer and is_undivided(frame.answer for frame in frames):
        raise UserError(
            f"{path} has no spaces between its words, so each blank would be a whole clause. Divide the text "
            "into words with spaces, or blank tokens with data.tokenizer=."
        )
    note = f"Drew {len(frames):,} frames from {', '.join(file.name for file in sides)}."
    return FrameSets({"test": frames}, {file.name: sha256(file) for file in sides}, [note])


def _sides(path: Path, lang: str, column: int | None) -> dict[Path, int | None]:
    """The files that hold the language, each with its column if it is a table."""
    name = path.name.removesuffix(".gz")
    one_language = name.lower().endswith(".txt") and not PAIR.search(name)
    if path.is_file() and (column or _side(path, lang) or one_language):
        return {path: column or _side(path, lang).get(path)}
    stem = name.rpartition(".")[0] if path.is_file() else name
    near = path.glob("*") if path.is_dir() else path.parent.glob("*")
    files = [
        file for file in near if path.is_dir() or file.name.removesuffix(".gz").rpartition(".")[0] == stem
    ]
    if sides := {file: at for found in sorted(files) for file, at in _side(found, lang).items()}:
        return sides
    raise UserError(
        f"Found no text in lang={lang} at {path}. Give line-aligned files such as news.eng and news.{lang}, "
        f"a table named like eng_Latn-{lang}_Latn.gz, or any table and its data.column=."
    )


def _side(file: Path, lang: str) -> dict[Path, int | None]:
    name = file.name.removesuffix(".gz")
    if not file.is_file() or name.startswith("."):
        return {}
    if pair := PAIR.search(name):
        columns = [at for at in (1, 2) if _code(pair[at]) == _code(lang)]
        return {file: columns[0] + bool(pair["scored"])} if columns else {}
    return {file: None} if _code(name.removesuffix(".txt").rpartition(".")[2]) == _code(lang) else {}


def _code(name: str) -> str:
    """One spelling for `zu`, `zul` and `zul_Latn`, and one for `swa` and `swh_Latn`."""
    return str(langcodes.get(name).prefer_macrolanguage().language) if langcodes.tag_is_valid(name) else name


def _sentences(file: Path, column: int | None) -> Iterator[str]:
    opener = gzip.open if file.suffix == ".gz" else open
    try:
        # Mined sentences hold stray carriage returns, which must not shift the line numbers.
        with opener(file, "rt", encoding="utf-8-sig", newline="\n") as text:
            for number, line in enumerate(iter(partial(text.readline, MAX_FRAME), ""), 1):
                if number == 1 and "\n" not in line and "\r" in line.strip():
                    raise UserError(f"{file} has the line endings of old Macs. Save it with LF or CRLF.")
                if len(line) == MAX_FRAME:
                    raise UserError(
                        f"{place(file, number)}: Over the limit of {MAX_FRAME:,} characters a line."
                    )
                cells = line.split("\t", column) if column else [line]
                if column and len(cells) < column and line.strip():
                    raise UserError(
                        f"{place(file, number)}: There is no column {column}. Divide them by tabs."
                    )
                yield cells[min(column or 1, len(cells)) - 1]
    except UnicodeError:
        raise UserError(f"{file} is not UTF-8 text. Unpack it if it is a zip, or save it as UTF-8.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UserError(f"{file} is damaged or cut short. Download it again.") from None
