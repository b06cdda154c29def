"""What the routes share: the open project, its texts and its running jobs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Lock
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request, Response

from morphlab.api.project.live_table import NETWORK, LiveTable
from morphlab.api.project.project import Project
from morphlab.api.project.texts import Texts
from morphlab.core.errors import UserError
from morphlab.web import training
from morphlab.web.jobs import Job

FILLER = "filler"
"""The name of the filler's job. A network's job has its table's id."""


@dataclass
class Bench:
    project: Project
    network_settings: Sequence[str] = ()
    filler_settings: Sequence[str] = ()
    jobs: dict[str, Job] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.texts, self._lock = Texts(self.project.folder), Lock()

    def train_network(self, table: LiveTable) -> None:
        def finish() -> None:
            (folder / NETWORK).replace(table.folder / NETWORK)
            table.load_network()

        with self._lock:
            folder = self._folder_for(table.folder.name)
            work = partial(training.train_network, table.state.grid.rows, self.network_settings)
            self.jobs[table.folder.name] = Job(folder, work, finish)

    def train_filler(self) -> None:
        with self._lock:
            folder = self._folder_for(FILLER)
            self.texts.copy_corpus(folder / training.CORPUS)
            work = partial(training.train_filler, self.filler_settings)
            self.jobs[FILLER] = Job(folder, work, partial(self.texts.adopt, folder / training.MODEL))

    def cancel(self, *names: str) -> None:
        for job in filter(None, map(self.jobs.get, names)):
            job.cancel()

    def download(self, name: str, write: Callable[[Path], object]) -> Response:
        """Answer with the file that `write` makes, for the browser to save as `name`."""
        with TemporaryDirectory(dir=self.project.scratch) as folder:
            write(path := Path(folder, name))
            headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
            return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")

    def _folder_for(self, job: str) -> Path:
        if job in self.jobs and self.jobs[job].state == "running":
            raise UserError("That is being trained already.")
        return Path(mkdtemp(dir=self.project.scratch))


async def _bench(request: Request) -> Bench:
    return request.app.state.bench


async def _upload(request: Request) -> bytes:
    return await request.body()


TheBench = Annotated[Bench, Depends(_bench)]
Upload = Annotated[bytes, Depends(_upload)]


def _table(bench: TheBench, table_id: str) -> LiveTable:
    return bench.project.table(table_id)


TheTable = Annotated[LiveTable, Depends(_table)]
