"""A user's table as lexemes and their cells, each of which knows where it stands in the file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from morphlab.core.errors import UserError
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.formats.entries import Document
from morphlab.data.morphology.homonyms import senses
from morphlab.data.morphology.markers import Markers
from morphlab.data.morphology.mistyped import mistyped
from morphlab.data.morphology.reader import Cell, check_alphabet, read_cells, refuse, sound
from morphlab.data.morphology.rows import TASKS, Row
from morphlab.data.morphology.tagset import Tagset
from morphlab.data.morphology.word_classes import WordClasses
from morphlab.data.tables import Origin, place

MAX_CELLS = 500_000
GRIDS = ("grid", "columns", "blocks")
HOMONYM = "homonym"
"""The heading under which a sheet of questions numbers homonyms, from 1."""

type Lexeme = tuple[str, int]
"""A lemma in NFC, and which of its homonyms it is, from 0."""


@dataclass(slots=True)
class Slot:
    """One cell of one lexeme."""

    lexeme: Lexeme
    cell: str
    """The tags as a model reads them."""
    lemma: str
    tags: str
    listed: list[Cell] = field(default_factory=list)
    """Where the table has it. Empty for a cell that only other lexemes have."""
    answer: Cell | None = None
    """What a sheet of answers says of it."""

    @property
    def forms(self) -> list[str]:
        said = [*self.listed, self.answer] if self.answer else self.listed
        return (
            said[0].forms
            if len(said) == 1
            else list(dict.fromkeys(form for one in said for form in one.forms))
        )

    @property
    def is_gap(self) -> bool:
        return not self.answer and all(one.exists and not one.forms for one in self.listed)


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
        self.tagset, by_lemma = Tagset.of(rows), defaultdict(list)
        for number, one in enumerate(listed):
            by_lemma[normalize(one.row.lemma)].append(number)
        self.lexemes: dict[Lexeme, dict[str, Slot]] = {}
        for lemma, places in by_lemma.items():
            own = [listed[number] for number in places]
            cells = [self.tagset.cell(one.row.tags) for one in own]
            for one, cell, sense in zip(
                own, cells, senses([one.entry for one in own], cells, places), strict=True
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
        is_grid = self.document.format in GRIDS
        known = {
            key: [cell for cell, slot in own.items() if not (is_grid and slot.is_gap)]
            for key, own in self.lexemes.items()
        }
        classes = WordClasses([cell for cell in self.holders if cell not in self.mistyped], known)
        if is_grid and not classes.named:
            return
        paradigms, total = {}, 0
        for key, own in known.items():
            paradigms[key] = classes.paradigm(own)
            self._check_size(total := total + len(paradigms[key]))
        for key, slots in self.lexemes.items():
            if is_grid:
                kept = {*known[key], *paradigms[key], *self.mistyped}
                self.lexemes[key] = {cell: slot for cell, slot in slots.items() if cell in kept}
                continue
            lemma = next(iter(slots.values())).lemma
            for cell in paradigms[key]:
                if cell not in slots:
                    slots[cell] = Slot(key, cell, lemma, self.tagset.spell(cell))

    def take_answers(self, origin: Origin, encoding: str | None) -> None:
        """Fill gaps from a sheet of questions whose forms have been written in."""
        document, faults = Document(origin, TASKS["completion"], encoding=encoding), []
        for one in sound(read_cells(document, self.markers)):
            if one.exists and not one.forms:
                continue
            number = dict(zip(map(str.lower, document.ignored), one.entry.extras, strict=False)).get(
                HOMONYM, ""
            )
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
