"""Long tables, which have a row for each form. The shared tasks' files and Paralex forms tables are such."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import itemgetter

from morphlab.core.errors import UserError
from morphlab.core.notations import typed_tags
from morphlab.data.morphology.formats.entries import Document, Entry, joined
from morphlab.data.morphology.headings import plain_name
from morphlab.data.morphology.layout import Table, how_to_name, settle
from morphlab.data.morphology.notation import LABELS, resemble, split_analysis, tag_likeness
from morphlab.data.morphology.rows import Row
from morphlab.data.tables import place

STATUSES = ("attested", "predicted", "doubtful", "none")
# Such a value, or one in such a column, means nothing without its heading.
BARE = re.compile(r"yes|no|true|false|[+\-−]", re.IGNORECASE)
ROLE = re.compile(r"subj|obj|poss")
CHANCE = re.compile(r"0([.,]\d+)?|1([.,]0+)?")
HOMONYMS = ("homonym", "homonym number", "homograph", "homograph number", "hn")
MOST_VALUES = 20
"""A column with more values than this is no feature."""


def read_long(document: Document) -> Iterator[Entry]:
    table = settle(document.lines(), document.path, document.task, document.given)
    document.fields = fields = table.fields
    document.header = table.header
    names = [*map(plain_name, table.header), *[""] * len(fields)]
    document.ignored = [
        heading
        for heading, name in zip(table.header, fields, strict=False)
        if heading and not name and plain_name(heading) not in HOMONYMS
    ]
    if document.head:
        _check_layout(document, table)
    width = len(fields)
    # A field that has no column is read from an empty cell added after the last.
    at = defaultdict(lambda: width, {name: column for column, name in enumerate(fields)})
    pick = itemgetter(*(at[name] for name in Row._fields))
    features, extras = (
        [column for column, own in enumerate(fields) if own == name] for name in ("feature", "")
    )
    padding, form_column = [""] * (width + 1), at["form"]
    homonym = next((column for column in extras if names[column] in HOMONYMS), width)
    is_ours = _is_ours([cells + padding for _, cells in document.head if cells != table.header], at)
    for number, cells in table.lines:
        if len(cells) > width and any(cells[width:]):
            fault = (
                f"The row has more cells than the table's {width} columns. Look for a stray tab, or a comma "
                f"or semicolon outside quotation marks. {how_to_name(document.task)}"
            )
            yield Entry(Row(), number, fault=fault)
            continue
        cells = cells + padding
        lemma, tags, *rest = pick(cells)
        if "analysis" in fields:
            lemma, tags = split_analysis(cells[at["analysis"]])
        if features:
            tags = _with_features(tags, [(names[column], cells[column]) for column in features])
        said = cells[at["status"]], cells[at["note"]], cells[at["confidence"]]
        status, others = _status(*said, "note" in fields) if is_ours else "", tuple(cells[i] for i in extras)
        yield Entry(Row(lemma, tags, *rest), number, form_column, others, status, homonym=cells[homonym])


def _with_features(tags: str, features: list[tuple[str, str]]) -> str:
    try:
        present = typed_tags(tags.upper())
    except UserError:  # the row's check names the fault
        return tags
    values = (
        f"{name.replace(' ', '_')}={value}" if ROLE.match(name) or (name and BARE.fullmatch(value)) else value
        for name, value in features
        if value.strip("-–—_") and value.upper() not in present
    )
    return joined([tags, *values])


def _is_ours(rows: list[list[str]], at: Mapping[str, int]) -> bool:
    """Whether morphlab wrote the statuses. A linguist's own `doubtful` or `confidence` marks no guess."""
    statuses = {row[at["status"]].lower() for row in rows}
    confidences = {row[at["confidence"]] for row in rows} - {""}
    return bool(statuses & {"predicted", "none"} or (confidences and all(map(CHANCE.fullmatch, confidences))))


def _status(status: str, note: str, confidence: str, has_notes: bool) -> str:
    """Read what `complete` or `paradigm` wrote. In a sheet of `paradigm`, a sure guess has an empty note."""
    if status.lower() in STATUSES:
        return status.lower()
    if confidence and has_notes and note.lower() in (*STATUSES, ""):
        return note.lower() or "predicted"
    return ""


def _check_layout(document: Document, table: Table) -> None:
    """Refuse a table whose first rows show that its columns would be misread."""
    fields, advice = table.fields, how_to_name(document.task)
    start = next((i + 1 for i, (_, cells) in enumerate(document.head) if cells == table.header), 0)
    lines = document.head[start:] or document.head
    at, rows = place(document.path, lines[0][0]), [cells + [""] * len(fields) for _, cells in lines]
    if not fields:
        raise UserError(
            f"{at}: Cannot tell which column is which. {advice} In a grid, head the lemmas `lemma`."
        )
    if not {"lemma", "tags", "form"} <= set(fields):
        return
    lemma, tags, form = map(fields.index, ("lemma", "tags", "form"))
    mark = document.dialect.delimiter
    if (
        mark
        and fields[tags + 1 : tags + 2] in (["form"], [""])
        and not any(mark in row[tags] for row in rows)
    ):
        spilled = [row for row in rows if row[tags + 1].isupper() and tag_likeness(row[tags + 1]) >= LABELS]
        if 2 * len(spilled) > len(rows) and not any(row[lemma].isupper() for row in spilled):
            raise UserError(
                f"{at}: '{spilled[0][tags + 1]}' looks like a part of the tags. The separator '{mark}' "
                "divides the columns, so tags that hold it need quotation marks. Or save as TSV or xlsx."
            )
    if not document.answers:
        return
    if not table.header and not document.given:
        telling = [row for row in rows if len(row[lemma]) > 3 and len(row[form]) > 1]
        if len(telling) > 1 and 4 * sum(resemble(row[lemma], row[form]) for row in telling) < len(telling):
            raise UserError(
                f"{at}: '{telling[0][form]}' may be a gloss: the forms are unlike their lemmas. {advice}"
            )
    numbered = not set(HOMONYMS).isdisjoint(map(plain_name, table.header))
    if not (document.given or numbered) and (unnamed := _unnamed_feature(rows, fields, form)):
        raise UserError(
            f"{at}: Rows with the same lemma and tags have different forms, which the column "
            f"'{(table.header or [''] * len(fields))[unnamed[0]]}' tells apart. If it holds features, "
            "call it `tags` too, in the header or the columns setting. Or give the columns without it."
        )


def _unnamed_feature(rows: list[list[str]], fields: list[str], form: int) -> list[int]:
    """The unused columns whose few values recur across lemmas and tell apart most rows of a cell."""
    naming = itemgetter(*(i for i, name in enumerate(fields) if name in ("lemma", "tags", "feature")))
    cells, forms = {naming(row) for row in rows}, {(naming(row), row[form]) for row in rows}
    lemmas = {row[fields.index("lemma")] for row in rows}
    if len(forms) < 1.5 * len(cells) or len(lemmas) < 2:
        return []
    return [
        column
        for column, name in enumerate(fields)
        if not name
        and len(values := {row[column] for row in rows}) <= MOST_VALUES
        and len({(row[fields.index("lemma")], row[column]) for row in rows}) >= 1.5 * len(values)
        and len({(naming(row), row[column]) for row in rows}) >= 1.4 * len(cells)
    ]
