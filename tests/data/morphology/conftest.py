import openpyxl
import pytest

from morphlab.data.morphology.markers import USUAL
from morphlab.data.morphology.sheet import Sheet


@pytest.fixture
def save(tmp_path):
    """Save lines of comma-separated cells, which may be divided by ` | `, as text or as a workbook."""

    def run(text, name="table.csv", merged=()):
        path, lines = tmp_path / name, text.replace(" | ", "\n").split("\n")
        if path.suffix != ".xlsx":
            path.write_text("\n".join(lines), "utf-8")
            return path
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append([cell or None for cell in line.split(",")])
        for area in merged:
            book.active.merge_cells(area)
        book.save(path)
        return path

    return run


@pytest.fixture
def opened():
    def run(path):
        sheet = Sheet(path, None, None, USUAL)
        sheet.open_gaps()
        return sheet

    return run


@pytest.fixture
def cells(save, opened):
    """Read a table as `{lemma: {tags: forms}}`. A gap is "", no form is "-", and a homonym is `lie2`."""

    def run(table, *args, **options):
        sheet, found = opened(save(table, *args, **options) if isinstance(table, str) else table), {}
        for slot in sheet:
            lexeme = found.setdefault(f"{slot.lemma}{sheet.homonym(slot.lexeme) or ''}", {})
            lexeme[slot.tags] = "/".join(slot.forms) or "-" * (not slot.is_gap)
        return found

    return run
