"""One shape for all three tasks: a text with tags goes in, and a text, perhaps with tags, comes out."""

from typing import NamedTuple

from morphlab.data.morphology.rows import Row
from morphlab.data.morphology.spelling import compose, normalize


class Example(NamedTuple):
    source: str
    target: str = ""
    given: str = ""
    """The tags of the source, in reinflection."""
    wanted: str = ""
    """The tags that the target should have, in inflection and reinflection."""
    found: str = ""
    """The tags to predict, in analysis."""

    @classmethod
    def of(cls, row: Row, task: str) -> "Example":
        tags = normalize(row.tags)
        if task == "analysis":
            return cls(normalize(row.form), compose(row.lemma), found=tags)
        if task == "reinflection":
            return cls(normalize(row.source_form), compose(row.form), normalize(row.source_tags), tags)
        return cls(normalize(row.lemma), compose(row.form), wanted=tags)

    @property
    def lemma(self) -> str:
        """Empty in reinflection, whose rows name none."""
        return self.target if self.found else "" if self.given else self.source

    def reversed(self) -> "Example":
        """The same fact asked the other way round: inflection and analysis trade places."""
        source, target = normalize(self.target), self.source
        if self.given:
            return Example(source, target, given=self.wanted, wanted=self.given)
        return Example(source, target, wanted=self.found, found=self.wanted)
