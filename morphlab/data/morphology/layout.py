"""Which column of a table holds which field: from the user's setting, the header, or where the tags stand."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from morphlab.data.morphology.notation import split_analysis, tag_likeness
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import HEAD, Line, place, read_table
from morphlab.errors import UserError

SETTING = "data.columns=[{0}] in a run, --columns {0} in a command"
MAX_TITLE = 20
SYNONYMS = {
    "lemma": "lemma|lexeme|headword|citation form|dictionary form|base form|infinitive|root|stem",
    "tags": "tags?|features?|feats|msd|(morph|morphological|unimorph) (tags|features)|(tag|feature) bundle",
    "form": "form|clause|word|word ?form|(inflected|surface)( form| word)?|inflection|sentence",
    "analysis": "analysis|lemma (and )?tags",
    "answer": "answer|prediction|predicted|output|gold|target",
}
# The columns of files without a header. T is a column of tags, A one of `lemma tags`, and w any other.
PARADIGMS = {"wTw": "lemma tags form", "wwT": "lemma form tags"}
SHAPES = {
    "inflection": PARADIGMS | {"wT": "lemma tags form"},
    "analysis": PARADIGMS | dict.fromkeys(["w", "wA"], "form analysis"),
    "reinflection": PARADIGMS
    | dict.fromkeys(["TwT", "TwTw"], "source_tags source_form tags form")
    | dict.fromkeys(["wTT", "wTTw"], "source_form source_tags tags form"),
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    fields: list[str]
    """The field in each column: one of Row's, `analysis`, or "" if unused. Empty if they are unknown."""
    lines: Iterator[Line]
    """The rows below the title and the header."""


def open_table(
    path: Path | str,
    task: Task,
    columns: Sequence[str] | None,
    encoding: str | None,
    keep_blank: bool = False,
) -> Table:
    names = (
        [name for entry in [columns] for name in entry.split(",")] if isinstance(columns, str) else columns
    )
    given = _named_fields(names or [], task)

    def is_table(rows: list[list[str]]) -> bool:
        if given:
            return len(given) > 1
        split = [row for row in rows if len(row) > 1]
        headed = any(_is_header(row, task) for row in split[:MAX_TITLE])
        return headed or (2 * len(split) > len(rows) and len(set(_shape(split)) - {"_"}) > 1)

    lines = read_table(path, encoding=encoding, is_table=is_table, keep_blank=keep_blank)
    head = list(islice(lines, HEAD))
    filled = [line for line in head if any(line[1])]
    header = _find_header(filled, task)
    if header:
        fields = given or _named_fields(header[1], task)
        fields += [""] * (len(header[1]) - len(fields))
    else:
        fields = _fit(given, filled, task) if given else _guess_fields(filled, task, path)
        header = _foreign_header(filled, fields)
        if header and not given:
            raise UserError(
                f"{place(path, header[0])}: '{header[1][fields.index('tags')]}' looks like a heading and not "
                f"like tags. {how_to_name(task)}"
            )
        if header:
            log.info("%s: taken as the header.", place(path, header[0]))
    if repeated := [field for field in fields if field and fields.count(field) > 1]:
        raise UserError(
            f"{place(path, 1 if not header else header[0])}: more than one column could be the {repeated[0]}. {how_to_name(task)}"
        )
    if not header:
        return Table(fields, chain(head, lines))
    return Table(fields, _below(header, fields, chain(head, lines), path))


def how_to_name(task: Task) -> str:
    names = ",".join(task.inputs + task.outputs)
    return f"Name the columns in a header row, or give their order ({SETTING.format(names)})."


def _named_fields(names: Sequence[str], task: Task) -> list[str]:
    plain = [" ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", str(name)).lower())) for name in names]
    fields = []
    has_target = task.name == "reinflection" and any(re.match("(target|new) ", name) for name in plain)
    for name in plain:
        side, noun = re.fullmatch("(?:(source|src|old|target|tgt|trg|new) )?(.*)", name).groups()  # type: ignore[union-attr]
        field = next((field for field, pattern in SYNONYMS.items() if re.fullmatch(pattern, noun)), "")
        if field in ("tags", "form") and (side in ("source", "src", "old") or (has_target and not side)):
            field = f"source_{field}"
        fields.append(field)
    # Beside a column that is called `lemma`, one called `root` is an extra.
    exact = {field for field, name in zip(fields, plain, strict=True) if field.replace("_", " ") == name}
    fields = [
        "" if field in exact and field.replace("_", " ") != name else field
        for field, name in zip(fields, plain, strict=True)
    ]
    answer = "analysis" if task.name == "analysis" else "form"
    meant = {"answer": "" if answer in fields or set(task.outputs) <= set(fields) else answer}
    if "lemma" in fields:
        meant["analysis"] = "" if "tags" in fields else "tags"
    return [meant.get(field, field) for field in fields]


def _is_header(cells: list[str], task: Task) -> bool:
    """Words such as `form` and `root` can be data too, but then there are tags beside them."""
    named = set(_named_fields(cells, task)) - {""}
    if named & {"tags", "source_tags"}:
        return len(named) > 1
    return (
        bool(named)
        and not any(cell not in ("N", "n") and tag_likeness(cell) == 2 for cell in cells)
        and (len(named) > 1 or (task.name == "analysis" and "form" in named) or len(cells) == 1)
        and not any(cell in ("N", "n") for cell in cells)
    )


def _find_header(lines: list[Line], task: Task) -> Line | None:
    wide = any(sum(map(bool, cells)) > 1 for _, cells in lines)
    for index, (number, cells) in enumerate(lines[:MAX_TITLE]):
        if not _is_header(cells, task):
            continue
        fields = set(_named_fields(cells, task))
        at_top = index == 0 or (index <= 3 and number > lines[index - 1][0] + 1)
        if len(fields - {""}) > 1 and "tags" in fields:
            return number, cells
        if at_top and (not wide or sum(map(bool, cells)) > 1):
            return number, cells
    return None


def _foreign_header(lines: list[Line], fields: list[str]) -> Line | None:
    """A first row with a word where the others have tags: headings in words that SYNONYMS lacks."""
    if "tags" not in fields:
        return None
    column = fields.index("tags")
    tagged = [line for line in lines if any(line[1][column : column + 1])]
    if len(tagged) < 3:
        return None
    first, *rest = [cells[column] for _, cells in tagged]
    likeness = 0 if all(cell.isupper() for cell in tagged[0][1] if cell) else tag_likeness(first)
    odd = not likeness and tag_likeness(first) < 2 and first not in rest and all(map(tag_likeness, rest))
    return tagged[0] if odd else None


def _below(header: Line, fields: list[str], lines: Iterator[Line], path: Path | str) -> Iterator[Line]:
    for number, cells in lines:
        if number < header[0]:
            tags = dict(zip(fields, cells, strict=False)).get("tags", "")
            if tag_likeness(tags) == 2 and sum(map(bool, cells)) > 1:  # sorting moved the header down
                yield number, cells
            elif any(cells):
                log.info("%s: taken as a title, since it is above the header.", place(path, number))
        elif cells != header[1] or (len(cells) == 1 and number > header[0]):
            yield number, cells


def _fit(given: list[str], lines: list[Line], task: Task) -> list[str]:
    """One setting serves all files of a run, and the test file may lack the columns of the answers."""
    asked = [field for field in given if field not in (*task.outputs, "analysis")]
    narrow = lines and max(len(cells) for _, cells in lines) <= len(asked)
    return asked if narrow and given[: len(asked)] != asked else given


def _shape(rows: list[list[str]]) -> str:
    """A letter for each column, as in SHAPES, with _ for an empty one."""
    columns = [[cell for cell in column if cell] for column in zip_longest(*rows, fillvalue="")]
    likeness = [sum(map(tag_likeness, column)) / max(len(column), 1) for column in columns]
    shape = ""
    for column, score in zip(columns, likeness, strict=True):
        analyses = sum(_is_analysis(cell) for cell in column)
        if not column:
            shape += "_"
        elif 2 * analyses > len(column):
            shape += "A"
        else:
            shape += "T" if score > 0.7 * max(*likeness, 1) else "w"
    return shape


def _is_analysis(cell: str) -> bool:
    lemma, tags = split_analysis(cell)
    return (
        bool(tag_likeness(tags)) and tag_likeness(lemma) < min(tag_likeness(tags), 2) and tags[0] not in ";("
    )


def _guess_fields(lines: list[Line], task: Task, path: Path | str) -> list[str]:
    shape = _shape([cells for _, cells in lines]).rstrip("_")
    margin = len(shape) - len(shape.lstrip("_"))
    known = SHAPES[task.name].get(shape[margin:].replace("_", "w") if len(shape) > margin + 1 else "w")
    fields = [""] * margin + known.split() if known else []
    if "lemma" in fields:
        rows = [dict(zip(fields, cells, strict=False)) for _, cells in lines]
        lemmas, forms = ({row.get(key) for row in rows if row.get("form")} for key in ("lemma", "form"))
        if len(lemmas) > 2 * len(forms) > 2:
            raise UserError(
                f"{place(path, lines[0][0])}: the first column should be the lemma, but it varies more than "
                f"the forms do. {how_to_name(task)}"
            )
    return fields
