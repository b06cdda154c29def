"""Finding a table's header, and the field that each of its headings names."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low

from morphlab.data.morphology.notation import CAPITALS, JOINED, LABELS, resemble, tag_likeness
from morphlab.data.morphology.rows import Task
from morphlab.data.tables import Line

GLOSS = re.compile(r"(\w+ )?(gloss|meaning|translation|definition)( \w+)?|english")
MAX_TITLE = 20
SYNONYMS = {
    "lemma": "lemma|lexeme|headword|citation form|dictionary form|base form|infinitive|root|stem",
    "tags": "tags?|features?|feats|msd|cell|(morph(ological)?|unimorph) (tags|features)|(tag|feature) bundle",
    "form": "form|clause|word|word ?form|(inflected|surface|phon|orth)( form| word)?|inflection|sentence",
    "analysis": "analysis|lemma (and )?tags",
    "answer": "answer|prediction|predicted|output|gold|target",
    "feature": r"((subj|obj)(ect)? |poss(essor)? )?(person|number|gender|person (and )?number)"
    "|subject|object|possessor|case|tense|aspect|mood|tam|voice|polarity|negative|negation|definiteness"
    "|animacy|evidentiality|politeness|clusivity|degree|finiteness|u?pos|part of speech|word class",
    "status": "status",
    "note": "note",
    "confidence": "confidence",
}
MANY = ("feature", "note")
"""The fields that several columns may have."""
SOURCE = re.compile("^(source|src|old) ")
TARGET = re.compile("^(target|tgt|trg|new) ")


def plain_name(heading: str) -> str:
    """Return a heading in lower-case words, without what it has in brackets."""
    return " ".join(re.findall(r"[^\W_]+", str(heading).partition("(")[0].lower()))


@lru_cache
def heads_glosses(heading: str = "") -> bool:
    """Whether a column says what each lemma means."""
    return bool(GLOSS.fullmatch(plain_name(heading)))


def named_fields(headings: Sequence[str], task: Task) -> list[str]:
    """Return the field of each heading: one of Row's or of SYNONYMS, or "" for a column that is unused."""
    names = [plain_name(heading) for heading in headings]
    fields = [_field(name) for name in names]
    if task.name == "reinflection":  # beside `new tags`, plain `tags` are those of the source
        targets = {field for field, name in zip(fields, names, strict=True) if TARGET.match(name)}
        fields = [
            f"source_{field}" if _is_source(field, name, targets, fields) else field
            for field, name in zip(fields, names, strict=True)
        ]
    # Beside a column that is called `lemma`, one called `root` is an extra. Paralex has two forms.
    exact = {field for field, name in zip(fields, names, strict=True) if field == name} - set(MANY)
    fields = ["" if field in exact - {name} else field for field, name in zip(fields, names, strict=True)]
    if {"phon form", "orth form"} <= set(names):
        fields[names.index("orth form")] = ""
    for column in [column for column, name in enumerate(names) if name == "tags"][1:]:
        fields[column] = "feature" if fields[column] == "tags" else fields[column]
    answer = "analysis" if task.name == "analysis" else "form"
    meant = {"answer": "" if answer in fields or set(task.outputs) <= set(fields) else answer}
    if "lemma" in fields:
        meant["analysis"] = "" if "tags" in fields else "tags"
    return [meant.get(field, field) for field in fields]


def find_header(lines: list[Line], task: Task) -> Line | None:
    """Find a row of known headings. `form` and `root` can be data too, so a lone one must be at the top."""
    wide = any(sum(map(bool, cells)) > 1 for _, cells in lines)
    for index, (number, cells) in enumerate(lines[:MAX_TITLE]):
        fields = named_fields(cells, task)
        named = set(fields) - {"", "status", "note", "confidence"}
        tagged = len(named) > 1 and named & {"tags", "feature"}
        unnamed = [cell for cell, field in zip(cells, fields, strict=True) if not field]
        if max(map(tag_likeness, unnamed), default=0) >= (JOINED if tagged else LABELS):
            continue
        at_top = index == 0 or (index <= 3 and number > lines[index - 1][0] + 1)
        lone = at_top and named & {"form", "analysis"} and wide == (sum(map(bool, cells)) > 1)
        if len(named) > 1 or (lone and (task.name == "analysis" or not wide)):
            return number, cells
    return None


def find_unknown_header(lines: list[Line], fields: list[str], task: Task) -> Line | None:
    """Find a first row of headings that SYNONYMS lacks, by an odd cell in the tags' column."""
    if "tags" not in fields:
        return None
    column = fields.index("tags")
    tagged = [line for line in lines if any(line[1][column : column + 1])]
    if len(tagged) < 2:
        return None
    (_, top), *rest = tagged
    others = Counter(cells[column].upper() for _, cells in rest)
    if set(re.findall(r"\w+", top[column].upper())) & set(re.findall(r"\w+", " ".join(others))):
        return None
    first, usual = tag_likeness(top[column]), median_low(tag_likeness(cells[column]) for _, cells in rest)
    shouted = first == CAPITALS and all(cell.isupper() for cell in top if cell)
    if first and not shouted:
        return None
    row = dict(zip(fields, top, strict=False))
    is_named = any(
        field and field == own for field, own in zip(fields, named_fields(top, task), strict=False)
    )
    is_apart = len(others) < len(rest) and not any(top[0] == cells[0] for _, cells in rest)
    is_odd = is_apart and not resemble(row.get("lemma", ""), row.get("form", ""))
    return tagged[0] if usual > first or is_named or is_odd else None


def _field(name: str) -> str:
    noun = TARGET.sub("", SOURCE.sub("", name))
    field = next((field for field, pattern in SYNONYMS.items() if re.fullmatch(pattern, noun)), "")
    return f"source_{field}" if SOURCE.match(name) and field in ("tags", "form") else field


def _is_source(field: str, name: str, targets: set[str], fields: list[str]) -> bool:
    plain = field in ("tags", "form") and not TARGET.match(name)
    return plain and bool(targets) and f"source_{field}" not in fields
