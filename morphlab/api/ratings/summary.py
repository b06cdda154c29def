"""Each item's ratings, and what they say of the speakers and of the model."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from morphlab.api.frames import listed
from morphlab.api.ratings.agreement import ordinal_alpha
from morphlab.api.ratings.key import Key, Keyed
from morphlab.api.ratings.prediction import prediction
from morphlab.api.ratings.speakers import ASSUMED, Speaker, read_speakers
from morphlab.api.surveys.scale import Scale
from morphlab.core.errors import UserError
from morphlab.data.tables import write_sheet
from morphlab.data.tables.write import Cell

COLUMNS = ["item", "sentence", "n", "mean", "sd", "band", "rank", "score"]


class Rated(NamedTuple):
    item: int
    sentence: str
    frame: str
    word: str
    band: str
    rank: int
    score: float
    mean: float | None
    """None if nobody rated the item."""
    sd: float | None
    """The sample standard deviation, or None with fewer than two ratings."""
    ratings: dict[str, int]
    """By speaker code, as are the comments."""
    comments: dict[str, str]

    def cells(self) -> list[Cell]:
        """Return the item's row under COLUMNS."""
        mean, sd = ("" if figure is None else round(figure, 2) for figure in (self.mean, self.sd))
        return [self.item, self.sentence, len(self.ratings), mean, sd, self.band, self.rank, self.score]


class Ratings(list[Rated]):
    """Every item of a survey but those for practice, in the key's order."""

    def __init__(self, key: Key, speakers: Sequence[Speaker], scale: Scale) -> None:
        super().__init__(_rated(name, item, speakers) for name, item in key.items.items())
        self.scale = scale
        self.speakers = [speaker.code for speaker in speakers if speaker.ratings]
        self.agreement = ordinal_alpha([*one.ratings.values()] for one in self)
        """Krippendorff's alpha for ordinal data, or None if the ratings cannot give it."""
        means = zip(key.items.values(), (one.mean for one in self), strict=True)
        self.prediction = prediction([(item, mean) for item, mean in means if mean is not None])

    @property
    def summary(self) -> str:
        """The figures, in a few sentences."""
        return "\n".join(self._sentences())

    def write(self, path: Path | str) -> None:
        """Write a new sheet with a row for each item, which has every speaker's rating and comment too."""
        header = [*COLUMNS, "frame", "word", *(f"rating {code}" for code in self.speakers), "comments"]
        rows = (
            [
                *one.cells(),
                one.frame,
                one.word,
                *map(one.ratings.get, self.speakers),
                " | ".join(f"{code}: {text}" for code, text in one.comments.items()),
            ]
            for one in self
        )
        write_sheet(Path(path).expanduser(), header, rows)

    def _sentences(self) -> Iterator[str]:
        rated, model = sum(bool(one.ratings) for one in self), self.prediction
        who = "1 speaker" if len(self.speakers) == 1 else f"{len(self.speakers)} speakers"
        yield f"{who} rated {rated:,} of {len(self):,} items, on a scale of {self.scale}."
        if self.agreement is None:
            yield "Agreement: unknown. It takes items with two ratings, and ratings that are not all alike."
        else:
            yield f"Agreement: {self.agreement:.2f} (Krippendorff's ordinal alpha: 1 is full, 0 is chance)."
        yield f"Mean rating: {', '.join(f'{band} {mean:.2f}' for band, mean in model.bands.items())}."
        if model.ordered is not None:
            bounds = " [{:.0%}, {:.0%}]".format(*model.interval) if model.interval else ""
            yield (
                f"Within a frame, the model ranked {model.ordered:.0%}{bounds} of {model.pairs:,} pairs "
                "as the speakers did (chance is 50%)."
            )
        if model.correlation is not None:
            yield f"Correlation of its scores with the means: {model.correlation:.2f} (Spearman's rho)."


def ratings(
    key: Path | str,
    sheets: Iterable[Path | str] | Path | str,
    *,
    scale: str | None = None,
    encoding: str | None = None,
) -> Ratings:
    """Read a survey's key and the speakers' sheets or answer files, and sum the ratings up.

    `scale`, such as "0 to 10", replaces that of the key, or 1 to 7 where the key names none.
    """
    given = [key, *([sheets] if isinstance(sheets, str | PathLike) else listed(sheets, "sheets"))]
    if not all(isinstance(path, str | PathLike) for path in given):
        raise UserError("Give the path of a survey's key, and then a list of the paths of its answers.")
    first, *rest = (Path(path).expanduser() for path in given)
    read = Key(first, encoding)
    named = read.scale if scale is None else Scale.parse(scale)
    paths = [path for path in rest if path.resolve() != first.resolve()]  # as *.csv takes in the key
    speakers = read_speakers(read, paths, named, encoding) if paths else []
    if not any(speaker.ratings for speaker in speakers):
        raise UserError("There are no ratings. After the key, give sheets that speakers have filled in.")
    return Ratings(read, speakers, named or ASSUMED)


def _rated(name: str, item: Keyed, speakers: Sequence[Speaker]) -> Rated:
    given = {speaker.code: speaker.ratings[name] for speaker in speakers if name in speaker.ratings}
    comments = {speaker.code: speaker.comments[name] for speaker in speakers if name in speaker.comments}
    mean = fmean(given.values()) if given else None
    return Rated(*item, mean, stdev(given.values()) if len(given) > 1 else None, given, comments)
