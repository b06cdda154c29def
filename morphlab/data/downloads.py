"""The data folder, and fetching a published file into it."""

import logging
import os
from pathlib import Path

import platformdirs

from morphlab.core.errors import UserError
from morphlab.core.files import sha256

log = logging.getLogger(__name__)


def data_folder() -> Path:
    return Path(os.environ.get("MORPHLAB_DATA") or platformdirs.user_cache_dir("morphlab")).expanduser()


def read_checksums(name: str) -> dict[str, str]:
    """Read the output of `sha256sum`, from an absolute path or from a file in checksums/."""
    lines = (
        (Path(__file__).with_name("morphology") / "checksums" / name).read_text(encoding="utf-8").splitlines()
    )
    return {file: checksum for checksum, file in (line.split(maxsplit=1) for line in lines if line)}


def fetch(path: Path, url: str, checksum: str | None) -> None:
    """Make sure that `path` is the published file. One that differs may be someone's work, so it stays."""
    if not path.exists():
        _download(path, url, checksum)
    elif checksum and sha256(path) != checksum:
        raise UserError(
            f"{path} is not the published file: its checksum differs. Delete it to download it again, or "
            "train on it as your own with data=files data.train=FILE."
        )


def _download(path: Path, url: str, checksum: str | None) -> None:
    import pooch

    log.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        pooch.retrieve(url, checksum, fname=path.name, path=path.parent)
    except (OSError, ValueError) as error:
        cause = type(error).__name__ if isinstance(error, OSError) else "its checksum differs"
        raise UserError(
            f"Could not download {url} ({cause}). Put that file at {path}, or set MORPHLAB_DATA to a folder "
            "that holds the data. To try morphlab with no network, use data=sample."
        ) from None
