"""Long work in a child process, which reports progress, can be cancelled, and never outlives the server."""

import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import Literal

from morphlab.core.errors import UserError
from morphlab.core.files import remove
from morphlab.core.progress import Progress, reporting_to

NICENESS = 19
"""So that an edit's guesses do not wait for the training."""


class Job:
    def __init__(self, folder: Path, work: Callable[[], object], finish: Callable[[], object]) -> None:
        """Do `work` in `folder`. If it succeeds, `finish` takes the results from there before they go."""
        self.state: Literal["running", "done", "failed", "cancelled"] = "running"
        self.progress, self.error, self._cancelled = Progress("Starting", 0, 0), "", False
        context = multiprocessing.get_context("spawn")
        reports, reporter = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(folder, work, reporter))
        self._process.start()
        reporter.close()
        self._follower = Thread(target=self._follow, args=(folder, reports, finish))
        self._follower.start()

    def cancel(self) -> None:
        self._cancelled = True
        self._process.kill()
        self._follower.join()

    def _follow(self, folder: Path, reports: Connection, finish: Callable[[], object]) -> None:
        with reports, suppress(EOFError, OSError):
            while True:
                report = reports.recv()
                if isinstance(report, Progress):
                    self.progress = report
                else:
                    self.error = report
        self._process.join()
        succeeded = self._process.exitcode == 0 and not self.error
        try:
            if succeeded:
                finish()
            remove(folder)
        except OSError as error:
            succeeded, self.error = False, f"The result could not be saved: {error.strerror}."
        if not (succeeded or self._cancelled):
            self.error = self.error or "Training stopped unexpectedly. The workbench's terminal may say why."
        self.state = "done" if succeeded else "cancelled" if self._cancelled else "failed"


def _work(folder: Path, work: Callable[[], object], reporter: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server, which ends its jobs
    Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    os.chdir(folder)
    tempfile.tempdir = str(folder)
    try:
        with reporting_to(reporter.send):
            work()
    except (UserError, OSError) as error:
        reporter.send(str(error))
    os._exit(0)  # torch takes seconds to shut down


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
