"""Giving a table out: as a list of cells, as a grid, or in the shape of the file that it came from."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from morphlab.api.completion.completed import Filled
from morphlab.api.project.editing import typed
from morphlab.api.project.grid import GAP, NONE, Grid, Place
from morphlab.api.project.guessing import Proposal
from morphlab.api.project.importing import entries_of, placed
from morphlab.api.project.live_table import LiveTable
from morphlab.api.sharing import Paradigm
from morphlab.core.errors import UserError
from morphlab.data.morphology.rewriting import marked, rewrite
from morphlab.data.morphology.sheet import HOMONYM
from morphlab.data.tables import write_sheet
from morphlab.data.tables.write import Coloured

BLANK = Coloured(" ", "")
"""Clears a cell, which an empty text would leave as it is."""
UNFIT = (
    "The table's lemmas or cells are no longer those of the file that it came from. "
    "Download it as a grid or a list."
)


class Export:
    """A table's present state, with a guess in every gap or in none."""

    def __init__(self, table: LiveTable, guesses: bool) -> None:
        state = table.state
        self.table, self.grid = table, state.grid
        proposals = state.propose(self.grid.gaps() if guesses else ())
        self.guesses: dict[Place, Proposal] = {gap: best for gap, (best, *_) in proposals.items()}

    def paradigms(self) -> list[Paradigm]:
        """Return each row's forms. An accepted guess counts as attested."""
        grid = self.grid
        return [Paradigm(lemma, [*self._filled(row)], grid.gloss(row)) for row, lemma in grid.lemmas.items()]

    def write_list(self, path: Path) -> None:
        """Write a row for each cell."""
        grid, rows = self.grid, []
        for (row, column), entry in grid.cells():
            guess = self.guesses.get((row, column))
            status = guess.status if guess else entry.status
            status = {"confirmed": "attested", "conflict": "attested", "gap": ""}.get(status, status)
            about = grid.lemmas[row], grid.tags[column], self._text(row, column), status
            rows.append([*about, grid.gloss(row), grid.homonyms.get(row)])
        write_sheet(path, ["lemma", "tags", "form", "status", "gloss", HOMONYM], rows)

    def write_grid(self, path: Path) -> None:
        """Write a row for each lemma."""
        grid = self.grid
        rows = (
            [lemma, grid.gloss(row), *(self._text(row, column) for column in grid.tags)]
            for row, lemma in grid.lemmas.items()
        )
        write_sheet(path, ["lemma", "gloss", *grid.tags.values()], rows)

    def write_original(self, path: Path) -> None:
        """Write the file that was opened, with its other columns, and with the forms as they are now."""
        source = self.table.source()
        was = Grid().changed(entries_of(source.sheet) if source else {})
        if not source or (was.lemmas, was.tags) != (self.grid.lemmas, self.grid.tags):
            raise UserError(UNFIT)
        sheet, texts = source.sheet, {}
        slots = dict(placed(sheet))
        for place, entry in self.grid.cells():
            before = was.at(*place) or GAP
            if place in self.guesses or (entry.forms, entry == NONE) != (before.forms, before == NONE):
                if not (slot := slots.get(place)):
                    if entry == GAP:
                        continue
                    raise UserError(UNFIT)
                texts[slot.lexeme, slot.cell] = self._text(*place) or (BLANK if slot.listed else "")
                # The first row that lists the cell takes its text, and slots of their own clear the others.
                for number, one in enumerate(slot.listed[1:]):
                    other = replace(slot, cell=f"{slot.cell} {number}", listed=[one])
                    sheet.lexemes[slot.lexeme][other.cell], texts[slot.lexeme, other.cell] = other, BLANK
        rewrite(sheet, texts, path)

    def _filled(self, row: int) -> Iterator[Filled]:
        for (_, column), entry in self.grid.cells([row]):
            lemma, tags = self.grid.lemmas[row], self.grid.tags[column]
            if guess := self.guesses.get((row, column)):
                yield Filled(lemma, tags, guess.form, guess.status, guess.confidence)
            yield from (Filled(lemma, tags, form, "attested") for form in entry.forms)

    def _text(self, row: int, column: int) -> str:
        if guess := self.guesses.get((row, column)):
            return marked(guess.form, guess.status == "doubtful")
        return typed(self.grid.at(row, column) or GAP, self.table.markers)
