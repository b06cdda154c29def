"""Where a run's curves and results go besides its folder."""

from typing import Any, Self

from morphlab.runs.run_folder import RunFolder


class Tracker:
    """The default, `logger=csv`: nowhere. The folder's curves.csv and metrics.json are always written."""

    lightning: Any = None
    """A Lightning logger for the curves."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        pass

    def start(self, folder: RunFolder, name: str, sweep: str | None, about: dict[str, Any]) -> None:
        """Called before the work, with the run's name, its sweep's name and its settings."""

    def results(self, metrics: dict[str, Any]) -> None:
        """Called after the work, with the content of metrics.json."""

    def catch_up(self, folder: RunFolder, name: str, sweep: str | None, metrics: dict[str, Any]) -> None:
        """Called in place of both for a run that had already finished, perhaps with another logger."""
