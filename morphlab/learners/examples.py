"""One shape for all three tasks: a text with tags goes in, and a text, perhaps with tags, comes out."""

from typing import NamedTuple, Self

from morphlab.data.morphology.accents import compose, normalize
from morphlab.data.morphology.rows import Row


class Example(NamedTuple):
    task: str
    """`inflection`, `reinflection` or `analysis`."""
    source: str
    target: str = ""
    given: str = ""
    """The tags of the source, in reinflection."""
    wanted: str = ""
    """The tags that the target should have, in inflection and reinflection."""
    found: str = ""
    """The tags to predict, in analysis."""
    hint: str = ""
    """Another form of the lemma to inflect, whose tags are `given`."""
    sense: str = ""
    """What tells apart the homonyms that share a lemma."""

    @classmethod
    def of(cls, row: Row, task: str) -> Self:
        tags = normalize(row.tags)
        if task == "analysis":
            return cls(task, normalize(row.form), compose(row.lemma), found=tags)
        if task == "reinflection":
            return cls(task, normalize(row.source_form), compose(row.form), normalize(row.source_tags), tags)
        return cls("inflection", normalize(row.lemma), compose(row.form), wanted=tags)

    @property
    def lemma(self) -> str:
        """Empty in reinflection, whose rows name none."""
        return {"inflection": self.source, "analysis": self.target}.get(self.task, "")

    def reversed(self) -> "Example":
        """Ask for the same fact the other way round: inflection and analysis trade places."""
        source, target = normalize(self.target), self.source
        if self.task == "reinflection":
            return Example(self.task, source, target, given=self.wanted, wanted=self.given)
        task = "inflection" if self.task == "analysis" else "analysis"
        return Example(task, source, target, wanted=self.found, found=self.wanted)
