"""What a whole process costs on one thread."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

MORPHLAB = Path(sys.executable).with_name("morphlab")


class Cost(NamedTuple):
    seconds: float
    """Of CPU time, with that of its children."""
    megabytes: float
    """At the peak."""
    notes: str
    """Its standard error."""


def cost(*command: object, **variables: str) -> Cost:
    environment = os.environ | {"OMP_NUM_THREADS": "1", **variables}
    with TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [*map(str, command)], env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        notes = errors.read()
    if status:
        raise SystemExit(f"{command} failed:\n{notes}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, peak, notes)
