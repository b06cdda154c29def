"""A user's table as lexemes and their cells, each of which knows where it stands in the file."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from morphlab.core.errors import UserError
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.formats.entries import Document
from morphlab.data.morphology.gaps import long_paradigms, missing_rows, own_cells
from morphlab.data.morphology.homonyms import lexical_columns, senses
from morphlab.data.morphology.markers import Markers
from morphlab.data.morphology.mistyped import mistyped
from morphlab.data.morphology.reader import Cell, check_alphabet, read_cells, refuse, sound
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.data.morphology.slots import Lexeme, Lexemes, Slot
from morphlab.data.morphology.tagset import Tagset
from morphlab.data.tables import Origin, place

MAX_CELLS = 500_000
GRIDS = ("grid", "columns", "blocks")
HOMONYM = "homonym"
"""The heading under which a sheet of questions numbers homonyms, from 1."""
ANNOTATED = re.compile(r"^[*?(]|^\S+ ?\?$|\S \(.*\)$|^\S+, ?\S+$")
"""`*goed`, `went?`, `went (rare)` or `dived, dove`."""

log = logging.getLogger(__name__)


class Sheet:
    def __init__(
        self, origin: Origin, columns: Sequence[str] | None, encoding: str | None, markers: Markers
    ) -> None:
        self.document, self.markers = (
            Document(origin, TASKS["completion"], columns, encoding, kept=[]),
            markers,
        )
        listed = list(islice(sound(read_cells(self.document, markers)), MAX_CELLS + 1))
        self._check_size(len(listed))
        rows = [Row(one.row.lemma, one.row.tags, form) for one in listed for form in one.forms or [""]]
        if not any(row.form for row in rows):
            raise UserError(f"{place(origin)} has no forms to learn from. Fill in some cells first.")
        check_alphabet(rows)
        _warn_of_annotations(listed, origin)
        self.tagset, by_lemma = Tagset.of(rows), defaultdict(list)
        for number, one in enumerate(listed):
            by_lemma[normalize(one.row.lemma)].append(number)
        self.lexemes: Lexemes = {}
        self.models: dict[tuple[Lexeme, str], Slot] = {}
        """For a cell that a grid or a block leaves out, the same cell of another lexeme."""
        lexical = lexical_columns([listed[number].entry for number in places] for places in by_lemma.values())
        for lemma, places in by_lemma.items():
            own = [listed[number] for number in places]
            cells = [self.tagset.cell(one.row.tags) for one in own]
            for one, cell, sense in zip(
                own, cells, senses([one.entry for one in own], cells, places, lexical), strict=True
            ):
                self._slot((lemma, sense), cell, one.row).listed.append(one)

    def __iter__(self) -> Iterator[Slot]:
        return (slot for slots in self.lexemes.values() for slot in slots.values())

    @cached_property
    def holders(self) -> Counter[str]:
        """How many lexemes are listed with each cell."""
        return Counter(slot.cell for slot in self if slot.listed)

    @cached_property
    def mistyped(self) -> dict[str, str]:
        """The cells whose tags look like slips, each with the cell that was probably meant."""
        return mistyped(
            [{cell for cell, slot in own.items() if slot.listed} for own in self.lexemes.values()]
        )

    def open_gaps(self) -> None:
        """Give each lexeme all the cells of its word class, and no blank of another class."""
        cells = [cell for cell in self.holders if cell not in self.mistyped]
        if self.document.format in GRIDS:
            self.lexemes = own_cells(self.lexemes, cells)
            # Blocks tell homonyms apart by their place alone, which new rows in a workbook do not have.
            placed = self.document.format == "blocks" and bool(self.document.dialect.sheet)
            self.models = {
                (key, model.cell): model
                for key, model in islice(missing_rows(self.lexemes), MAX_CELLS + 1)
                if model.cell not in self.mistyped and not (placed and self.homonym(key))
            }
            wanted: Iterable[tuple[Lexeme, str]] = self.models
        else:
            wanted = ((key, cell) for key, own in long_paradigms(self.lexemes, cells) for cell in own)
        missing = list(
            islice(((key, cell) for key, cell in wanted if cell not in self.lexemes[key]), MAX_CELLS)
        )
        self._check_size(len(missing) + sum(map(len, self.lexemes.values())))
        for key, cell in missing:
            slots = self.lexemes[key]
            slots[cell] = Slot(key, cell, next(iter(slots.values())).lemma, self.tagset.spell(cell))
        # In a list of all cells, homonyms are told apart by where the paradigm starts again.
        order = {cell: number for number, cell in enumerate(self.holders)}
        for key in filter(self.homonym, self.lexemes if self.document.fields else ()):
            self.lexemes[key] = dict(sorted(self.lexemes[key].items(), key=lambda item: order[item[0]]))

    def homonym(self, lexeme: Lexeme) -> int | None:
        """Which of the lexemes with its lemma this is, from 1, if there are several."""
        return lexeme[1] + 1 if (lexeme[0], 1) in self.lexemes else None

    def take_answers(self, origin: Origin, encoding: str | None) -> None:
        """Fill gaps from a sheet of questions whose forms have been written in."""
        document, faults = Document(origin, TASKS["completion"], encoding=encoding), []
        for one in sound(read_cells(document, self.markers)):
            if one.exists and not one.forms:
                continue
            number = one.entry.homonym
            lemma, at = normalize(one.row.lemma), place(origin, one.entry.line)
            slots = self.lexemes.get((lemma, int(number) - 1 if number.isdecimal() else 0), {})
            if not (slot := slots.get(self.tagset.cell(one.row.tags))):
                faults.append(f"{at}: The table has no cell {one.row.tags} of {one.row.lemma}.")
            elif not number and (lemma, 1) in self.lexemes:
                faults.append(f"{at}: Several lexemes are called {lemma}. Say which in a column `{HOMONYM}`.")
            elif slot.is_gap:
                slot.answer = one
            elif slot.answer:
                slot.answer = slot.answer._replace(forms=slot.answer.forms + one.forms)
            elif not (
                set(map(normalize, one.forms)) <= set(map(normalize, slot.forms))
                and one.exists == bool(slot.forms)
            ):
                faults.append(f"{at}: The table already has {'/'.join(slot.forms) or 'no form'}. Change one.")
        refuse(faults)

    def _slot(self, lexeme: Lexeme, cell: str, row: Row) -> Slot:
        slots = self.lexemes.setdefault(lexeme, {})
        return slots.get(cell) or slots.setdefault(cell, Slot(lexeme, cell, row.lemma, row.tags))

    def _check_size(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise UserError(
                f"{place(self.document.path)} has more than the limit of {MAX_CELLS:,} cells, counting the "
                "gaps. Divide it, as by word class."
            )


def _warn_of_annotations(listed: list[Cell], origin: Origin) -> None:
    """Name the forms that seem to carry a remark. Marks that many forms have are part of the spelling."""
    forms = [(one.entry.line, form) for one in listed for form in one.forms]
    odd = [(line, form) for line, form in forms if ANNOTATED.search(form)]
    if odd and 4 * len(odd) <= len(forms):
        log.warning(
            "%s: '%s' is learned as it stands, with its marks. Such forms: %d in all. Move remarks to a "
            "column of their own, and divide variants by a slash or name their mark with --variants.",
            place(origin, odd[0][0]),
            odd[0][1],
            len(odd),
        )
