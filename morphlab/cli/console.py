"""What every command shares: notes and errors on standard error, and UTF-8 on standard output."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from morphlab.errors import UserError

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


@contextmanager
def handled() -> Iterator[None]:
    """A user's mistake, or the machine's, ends the program with one message."""
    show_notes()
    spare_collections()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes a run from its last checkpoint.", file=sys.stderr)
        sys.exit(130)
