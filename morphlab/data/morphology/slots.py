"""One cell of one lexeme, with what the table and a sheet of answers say of it."""

from dataclasses import dataclass, field

from morphlab.data.morphology.reader import Cell

type Lexeme = tuple[str, int]
"""A lemma in NFC, and which of its homonyms it is, from 0."""
type Lexemes = dict[Lexeme, dict[str, Slot]]


@dataclass(slots=True)
class Slot:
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

    @property
    def heading(self) -> str:
        """That of its column, if a grid or a block lists it."""
        entry = self.listed[0].entry
        return entry.crossing.headings[entry.column] if entry.crossing else ""
