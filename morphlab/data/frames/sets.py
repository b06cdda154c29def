"""The frames that a filler is scored on, and `data=frames`: fixed ones, from a file or a folder."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from pydantic import PositiveInt, validate_call

from morphlab.core.errors import UserError
from morphlab.core.files import sha256
from morphlab.core.kinds import kind
from morphlab.data.downloads import data_folder
from morphlab.data.frames.frame import Frame
from morphlab.data.frames.frame_files import read_frames

SPLITS = ("dev", "test")


@dataclass(frozen=True)
class FrameSets:
    splits: dict[str, list[Frame]]
    """`dev`, `test` or both."""
    hashes: dict[str, str]
    notes: list[str] = field(default_factory=list)
    generated: bool = False


@kind("frames")
@validate_call
def fixed(path: Any, lang: str, n: PositiveInt | None = None, encoding: str | None = None) -> FrameSets:
    """Read a folder's LANG.dev.tsv and LANG.test.tsv, or one file, as the test set unless it is named dev."""
    place = data_folder() / "zulu" / "frames" if path is None else Path(str(path)).expanduser()
    if place.is_dir():
        files = {split: file for split in SPLITS if (file := place / f"{lang}.{split}.tsv").is_file()}
        if not files:
            raise UserError(f"{place} has no {lang}.dev.tsv or {lang}.test.tsv. Check lang= and data.path=.")
    elif path is None:
        raise UserError("data=frames needs frames: add data.path=FILE, or try data=sample.")
    else:
        files = {"dev" if "dev" in re.split(r"[\W_]", place.stem.lower()) else "test": place}
        named = re.fullmatch(r"([a-z]{3})\.(?:dev|test)\.tsv", place.name)
        if named and named[1] != lang:
            raise UserError(f"{place} is named for another language than lang={lang}. Set lang={named[1]}.")
    splits = {split: read_frames(file, answers=True, encoding=encoding) for split, file in files.items()}
    if n is not None:
        splits = {split: _some(frames, n) for split, frames in splits.items()}
    return FrameSets(splits, {split: sha256(file) for split, file in files.items()})


def _some(frames: list[Frame], n: int) -> list[Frame]:
    return [frames[index] for index in sorted(Random(0).sample(range(len(frames)), min(n, len(frames))))]
