"""Every word of a survey that a speaker sees, other than its items."""

from collections.abc import Sequence
from dataclasses import dataclass

from morphlab.api.sharing.wording import Wording
from morphlab.api.surveys.scale import Scale
from morphlab.core.errors import UserError

MOST_POINTS = 11


@dataclass(frozen=True, kw_only=True)
class SurveyWording(Wording):
    """The instructions, scale, practice sentences and buttons. What is not given stays English."""

    title: str = "How do these sentences sound?"
    instructions: str = (
        "Read each sentence, and say how it sounds to you.\n"
        "There are no right or wrong answers. Go by your first feeling, and not by rules from school."
    )
    scale: Sequence[str] = ("Very bad", "Bad", "In between", "Good", "Very good")
    """A label for each point, worst first. The points are numbered from 1, and a label may be empty."""
    practice: Sequence[str] = ()
    """Sentences that come first, and whose ratings are not counted."""
    practice_heading: str = "Practice"
    speaker: str = "Speaker code"
    item: str = "item"
    sentence: str = "sentence"
    rating: str = "rating"
    comment: str = "comment"
    start: str = "Start"
    back: str = "Back"
    next: str = "Next"
    skip: str = "Skip"
    finish: str = "Finish"
    thanks: str = "Thank you"
    answered: str = "Sentences rated"
    hand_back: str = "Save your answers, and give the file to the person who asked you."
    save: str = "Save my answers"
    as_text: str = "No file? Send this text instead"
    copy: str = "Copy the text"
    copied: str = "Copied"
    another: str = "Another speaker"
    not_kept: str = "This browser cannot keep your answers. Save them before you close the page."
    no_script: str = "To answer, open this file in a web browser."

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 2 <= len(self.scale) <= MOST_POINTS:
            raise UserError(
                f"A scale has 2 to {MOST_POINTS} points, and this one has {len(self.scale)}. "
                "Give a label for each, worst first. A label may be empty."
            )
        if len({heading.casefold() for heading in self.headings}) < len(self.headings):
            raise UserError("Word item, sentence, rating, comment and speaker each in its own way.")

    @property
    def points(self) -> Scale:
        return Scale(1, len(self.scale))

    @property
    def headings(self) -> list[str]:
        """Those of a sheet's four columns, and that of its speaker code."""
        return [self.item, self.sentence, self.rating, self.comment, self.speaker]

    @property
    def practice_items(self) -> list[tuple[str, str]]:
        """The name and the sentence of each."""
        sentences = filter(None, map(str.strip, self.practice))
        return [(f"{self.practice_heading} {number}", text) for number, text in enumerate(sentences, 1)]
