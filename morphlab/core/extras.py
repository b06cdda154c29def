"""The optional packages, and the message for one that is missing."""

from importlib.util import find_spec

from morphlab.core.errors import UserError

EXTRAS = {"concrete": "concrete", "mwparserfromhell": "corpus", "pycld2": "corpus"}


def require(package: str, work: str) -> None:
    """Refuse `work`, such as "Reading a wiki", unless the package is installed."""
    if find_spec(package) is None:
        raise UserError(
            f"{work} needs {package}, from morphlab's `{EXTRAS[package]}` extra. "
            f"In morphlab's folder, run: pip install '.[{EXTRAS[package]}]'"
        )
