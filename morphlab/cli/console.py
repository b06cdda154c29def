"""What every command shares: notes and errors on standard error, and UTF-8 on standard output."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from morphlab.core.errors import UserError
from morphlab.core.progress import Progress, reporting_to

QUIET = {"TRANSFORMERS_VERBOSITY": "error", "HF_HUB_VERBOSITY": "error", "HF_HUB_DISABLE_TELEMETRY": "1"}


def show_notes() -> None:
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)
    log = logging.getLogger("morphlab")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)


def spare_collections() -> None:
    """Collect garbage seldom. Torch and Lightning import a million lasting objects, which take seconds."""
    gc.set_threshold(20_000, 10, 1000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    if "triton" not in sys.modules:  # which would report its uncollected objects as leaks
        gc.freeze()


class Bars:
    """Draws each stage of progress as a bar on standard error. A log file gets a line now and then."""

    bar: Any = None

    def __call__(self, progress: Progress) -> None:
        if self.bar is None or self.bar.desc != progress.stage or progress.done < self.bar.n:
            from tqdm import tqdm

            self.close()
            delay, interval = (1, 0.2) if sys.stderr.isatty() else (15, 15)
            shape = "{desc}: {percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt}, {remaining} left{postfix}"
            self.bar = tqdm(
                desc=progress.stage,
                total=progress.total,
                initial=progress.done,
                bar_format=shape,
                delay=delay,
                mininterval=interval,
                maxinterval=60,
            )
        self.bar.set_postfix_str(progress.note, refresh=False)
        self.bar.update(progress.done - self.bar.n)
        if progress.done == progress.total:
            self.close()

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
        self.bar = None


@contextmanager
def progress_bars(show: bool = True) -> Iterator[None]:
    with closing(Bars()) as bars, reporting_to(bars if show else None):
        yield


@contextmanager
def handled() -> Iterator[None]:
    """Set the console up, and end the program with one message at a user's mistake or the machine's."""
    show_notes()
    spare_collections()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with progress_bars():
            yield
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes a run from its last checkpoint.", file=sys.stderr)
        sys.exit(130)
