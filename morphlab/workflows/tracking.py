"""Where a run's curves and results go besides its folder."""

from pathlib import Path
from typing import Any, Self


class Tracker:
    """The default, `logger=csv`: nowhere. The folder's curves.csv and metrics.json are always written."""

    lightning: Any = None
    """A Lightning logger for the curves."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        pass

    def start(self, folder: Path, name: str, sweep: str | None, about: dict[str, Any]) -> None:
        """Called before the work, with the run's name, its sweep's name and its settings."""

    def results(self, metrics: dict[str, Any], predictions: Path) -> None:
        """Called after the work, with the content of metrics.json and the folder of predictions."""
