"""The record that all the morphology tasks share, and which of its fields each task reads and writes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from morphlab.core.files import sha256_json


class Row(NamedTuple):
    """A word or clause (`form`) with what is known of it. Unknown fields are empty."""

    lemma: str = ""
    tags: str = ""
    form: str = ""
    source_tags: str = ""
    source_form: str = ""

    def in_language(self, lang: str) -> "Row":
        """Return the row with a language's tag first in its tags."""
        return self._replace(tags=f"{language_tag(lang)};{self.tags}")


def language_tag(lang: str) -> str:
    """The tag by which a model of several languages knows all but its own."""
    return f"LANG({lang.upper()})"


def without_language(tags: str) -> str:
    return re.sub(r"^LANG\([^()]*\);?|;LANG\([^()]*\)", "", tags)


@dataclass(frozen=True)
class Task:
    """The fields given and the fields asked for, in the column order of the shared task."""

    name: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def question(self, row: Row) -> tuple[str, ...]:
        return tuple(getattr(row, name) for name in self.inputs)

    def answer(self, row: Row) -> str:
        """The last column of the shared task's files; empty if the row has no answer."""
        return " ".join(getattr(row, name) for name in self.outputs).strip()


TASKS = {
    task.name: task
    for task in (
        Task("inflection", ("lemma", "tags"), ("form",)),
        Task("reinflection", ("source_tags", "source_form", "tags"), ("form",)),
        Task("analysis", ("form",), ("lemma", "tags")),
        Task("completion", ("lemma", "tags"), ("form",)),
    )
}


@dataclass(frozen=True)
class Splits:
    """A data set. Test rows may lack their answers, and dev or test may be empty."""

    train: list[Row]
    dev: list[Row]
    test: list[Row]
    hashes: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each input file, by split. By default that of the rows."""
    notes: list[str] = field(default_factory=list)
    """What the user should be told, such as how the rows were split."""
    generated: bool = False
    """True for made-up rows, whose scores say nothing of a real language."""
    whole: list[Row] = field(default_factory=list)
    """If dev or test rows were taken from the training file, all its rows, which the saved model learns."""
    absent: list[Row] = field(default_factory=list)
    """The cells that do not exist, by the training file."""
    gaps: list[Row] = field(default_factory=list)
    """In completion, the cells that the training file leaves blank."""
    official: bool = False
    """True for a shared task's rows, whose answers count only as they are spelled."""

    def __post_init__(self) -> None:
        if not self.hashes:
            self.hashes.update({name: sha256_json(getattr(self, name)) for name in ("train", "dev", "test")})
