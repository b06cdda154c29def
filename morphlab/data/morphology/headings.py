"""Finding a table's header, and the field that each of its headings names."""

import re
from collections.abc import Sequence

from morphlab.data.morphology.notation import CAPITALS, JOINED, LABELS, tag_likeness
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import Line

MAX_TITLE = 20
SYNONYMS = {
    "lemma": "lemma|lexeme|headword|citation form|dictionary form|base form|infinitive|root|stem",
    "tags": "tags?|features?|feats|msd|(morph|morphological|unimorph) (tags|features)|(tag|feature) bundle",
    "form": "form|clause|word|word ?form|(inflected|surface)( form| word)?|inflection|sentence",
    "analysis": "analysis|lemma (and )?tags",
    "answer": "answer|prediction|predicted|output|gold|target",
}
SOURCE = re.compile("^(source|src|old) ")
TARGET = re.compile("^(target|tgt|trg|new) ")


def named_fields(headings: Sequence[str], task: Task) -> list[str]:
    """The field for each heading: one of Row's, `analysis` for `lemma tags` in one cell, or "" if unused."""
    names = [" ".join(re.findall(r"[^\W_]+", str(heading).partition("(")[0].lower())) for heading in headings]
    fields = [_field(name) for name in names]
    if task.name == "reinflection":  # beside `new tags`, plain `tags` are those of the source
        targets = {field for field, name in zip(fields, names, strict=True) if TARGET.match(name)}
        fields = [
            f"source_{field}" if _is_source(field, name, targets, fields) else field
            for field, name in zip(fields, names, strict=True)
        ]
    # Beside a column that is called `lemma`, one called `root` is an extra.
    exact = {field for field, name in zip(fields, names, strict=True) if field == name}
    fields = ["" if field in exact - {name} else field for field, name in zip(fields, names, strict=True)]
    answer = "analysis" if task.name == "analysis" else "form"
    meant = {"answer": "" if answer in fields or set(task.outputs) <= set(fields) else answer}
    if "lemma" in fields:
        meant["analysis"] = "" if "tags" in fields else "tags"
    return [meant.get(field, field) for field in fields]


def find_header(lines: list[Line], task: Task) -> Line | None:
    """A row of known headings. `form` and `root` can be data too, so a lone one must stand at the top."""
    wide = any(sum(map(bool, cells)) > 1 for _, cells in lines)
    for index, (number, cells) in enumerate(lines[:MAX_TITLE]):
        named = set(named_fields(cells, task)) - {""}
        if max(map(tag_likeness, cells)) >= (JOINED if "tags" in named and len(named) > 1 else LABELS):
            continue
        at_top = index == 0 or (index <= 3 and number > lines[index - 1][0] + 1)
        lone = at_top and named & {"form", "analysis"} and wide == (sum(map(bool, cells)) > 1)
        if len(named) > 1 or (lone and (task.name == "analysis" or not wide)):
            return number, cells
    return None


def find_unknown_header(lines: list[Line], fields: list[str]) -> Line | None:
    """A first row with a word where all the others have tags: headings that SYNONYMS lacks."""
    if "tags" not in fields:
        return None
    column = fields.index("tags")
    tagged = [line for line in lines if any(line[1][column : column + 1])]
    if len(tagged) < 2:
        return None
    first, *rest = [tag_likeness(cells[column]) for _, cells in tagged]
    shouted = first == CAPITALS and all(cell.isupper() for cell in tagged[0][1] if cell)
    return tagged[0] if (not first or shouted) and min(rest) > first else None


def _field(name: str) -> str:
    noun = TARGET.sub("", SOURCE.sub("", name))
    field = next((field for field, pattern in SYNONYMS.items() if re.fullmatch(pattern, noun)), "")
    return f"source_{field}" if SOURCE.match(name) and field in ("tags", "form") else field


def _is_source(field: str, name: str, targets: set[str], fields: list[str]) -> bool:
    plain = field in ("tags", "form") and not TARGET.match(name)
    return plain and bool(targets) and f"source_{field}" not in fields
