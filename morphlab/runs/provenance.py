"""Which code made a run: the versions of Python and the main libraries, and morphlab's commit."""

import json
import platform
import subprocess
from importlib.metadata import PackageNotFoundError, distribution, version
from pathlib import Path

PACKAGES = ("morphlab", "torch", "pytorch-lightning", "transformers", "peft", "hydra-core")
CHECKOUT = Path(__file__).parents[2]


def versions() -> dict[str, str | None]:
    return {
        "python": platform.python_version(),
        **{name: _version(name) for name in PACKAGES},
        "commit": _commit(),
    }


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:  # a checkout that was never installed
        return None


def _commit() -> str | None:
    """The checkout's commit, with `-dirty` if it has changes, or the one that pip installed from git."""
    try:
        if (CHECKOUT / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return (
                subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True).stdout.strip() or None
            )
        origin = json.loads(distribution("morphlab").read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id")
    except (OSError, PackageNotFoundError):
        return None
