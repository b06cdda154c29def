"""A project's surveys, each with the files for speakers, its key, and the answers that have come back."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from morphlab.api.project.project import safe_name
from morphlab.api.surveys import Item, SurveyWording, write_survey
from morphlab.core.errors import UserError
from morphlab.core.files import atomic
from morphlab.core.model_folder import read_json, write_json
from morphlab.data.tables.write import write_bytes

ABOUT = "survey.json"


class Survey:
    def __init__(self, folder: Path) -> None:
        self.folder, self._answers = folder, folder / "answers"
        about = read_json(folder / ABOUT)
        self.name: str = about["name"]
        self.sentences: list[str] = about["sentences"]
        self.frames: list[str] = about["frames"]
        self.wording: dict[str, Any] = about["wording"]
        self.page, self.sheet, self.key = (
            folder / f"{self.name}.{end}" for end in ("html", "xlsx", "key.csv")
        )

    @classmethod
    def create(cls, project: Path, name: str, items: Sequence[Item], wording: SurveyWording) -> Self:
        """Write a survey as a page and as a sheet."""
        path, name = project / "surveys" / secrets.token_hex(4), safe_name(name)
        with atomic(path) as folder:
            write_survey(items, folder / f"{name}.html", wording)
            write_survey(items, folder / f"{name}.xlsx", wording).unlink()  # the page's key serves for both
            frames = dict.fromkeys(item.frame.sentence("___") for item in items)
            about = {"sentences": [item.sentence for item in items], "frames": list(frames)}
            write_json(folder / ABOUT, {"name": name, **about, "wording": asdict(wording)})
        return cls(path)

    @classmethod
    def all(cls, project: Path) -> list[Self]:
        """Return a project's surveys, the newest first."""
        found = sorted(project.glob(f"surveys/[!.]*/{ABOUT}"), key=lambda path: -path.stat().st_mtime)
        return [cls(path.parent) for path in found]

    def answers(self) -> list[Path]:
        return sorted(self._answers.glob("[!.]*"))

    def add_answers(self, name: str, content: bytes) -> None:
        """Keep a copy of a speaker's file, unless it does not fit the survey or repeats a speaker."""
        from morphlab.api.ratings import ratings

        path = first = self._answers / safe_name(name)
        for number in range(2, len(self.answers()) + 2):  # sheets often come back under one name
            path = first.with_stem(f"{first.stem} {number}") if path.exists() else path
        if twin := next((other for other in self.answers() if other.read_bytes() == content), None):
            raise UserError(f"{name} has been added already, as {twin.name}.")
        write_bytes(path, content)
        try:
            ratings(self.key, [path])
            ratings(self.key, self.answers())
        except BaseException:
            path.unlink()
            raise

    def remove_answers(self, name: str) -> None:
        for path in self.answers():
            if path.name == name:
                path.unlink()
