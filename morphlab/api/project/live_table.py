"""One table of a project, open for editing."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from morphlab.api.completion.table import Reading, Table
from morphlab.api.project.editing import Edit, changes_of
from morphlab.api.project.grid import Changes, Grid, Place
from morphlab.api.project.guessing import Guesser, Proposal
from morphlab.api.project.network import Network
from morphlab.api.project.store import History, Store
from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json
from morphlab.data.morphology.markers import Markers

ABOUT, ENTRIES, NETWORK, SOURCE = "table.json", "table.sqlite", "network.json", "source"


class Outdated(UserError):
    """An edit was made to a state of the table that another edit has since replaced."""


class State(NamedTuple):
    """A table at one revision."""

    history: History
    guesser: Guesser
    network: Network | None

    @property
    def grid(self) -> Grid:
        return self.guesser.grid

    def propose(self, places: Iterable[Place]) -> dict[Place, list[Proposal]]:
        """Return the proposals for those of the places that are gaps, best first."""
        fresh = self.guesser.propose(places)
        return fresh | self.network.holding(self.grid, fresh) if self.network else fresh


class LiveTable:
    def __init__(self, folder: Path) -> None:
        self.folder, self._store, self._lock = folder, Store(folder / ENTRIES), Lock()
        about = read_json(folder / ABOUT)
        self.name: str = about["name"]
        self.reading: Reading = about["reading"]
        self.markers = Markers.of(*(about["reading"].get(kind) for kind in ("gap", "none", "variants")))
        grid, history = self._store.read()
        self.state = State(history, Guesser(grid), None)
        self.load_network()

    def original(self) -> str:
        """Return the name of the file that the table was made from, or ""."""
        return next((path.name for path in self.folder.glob(f"{SOURCE}/[!.]*")), "")

    def source(self) -> Table | None:
        """Read the project's copy of that file."""
        return Table(self.folder / SOURCE / name, **self.reading) if (name := self.original()) else None

    def load_network(self) -> None:
        if (self.folder / NETWORK).exists():
            network = Network.load(self.folder / NETWORK)
            with self._lock:
                self.state = self.state._replace(network=network)

    def edit(self, revision: int, edits: Sequence[Edit]) -> tuple[State, Changes]:
        """Save edits as one step, if the table is still at the `revision` that they were made to."""
        with self._lock:
            history, grid = self._history(revision), self.state.grid
            if not (changes := changes_of(grid, edits, self.markers)):
                return self.state, {}
            before = {place: grid.at(*place) for place in changes}
            return self._advance(changes, self._store.record(before, changes, history))

    def travel(self, revision: int, back: bool) -> tuple[State, Changes]:
        """Undo a step, or redo one."""
        with self._lock:
            history = self._history(revision)
            if history.done == (0 if back else history.steps):
                return self.state, {}
            return self._advance(*self._store.travel(history, back))

    def _history(self, revision: int) -> History:
        if revision != self.state.history.revision:
            raise Outdated("The table was changed in another tab. Reload this page to go on.")
        return self.state.history

    def _advance(self, changes: Changes, history: History) -> tuple[State, Changes]:
        _, guesser, network = self.state
        self.state = State(history, Guesser(guesser.grid.changed(changes), guesser), network)
        return self.state, changes
