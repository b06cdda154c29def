"""The time that a run has taken, over all its attempts."""

import json
import os
import time
from pathlib import Path

from morphlab.core.files import write_text


class Clock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.earlier = json.loads(path.read_bytes()) if path.exists() else {}
        self.start = _now()

    def spent(self) -> dict[str, float]:
        return {
            name: round(self.earlier.get(name, 0) + max(0, now - self.start[name]), 1)
            for name, now in _now().items()
        }

    def save(self) -> None:
        write_text(self.path, json.dumps(self.spent()))


def _now() -> dict[str, float]:
    return {"cpu_seconds": sum(os.times()[:4]), "wall_seconds": time.time()}
