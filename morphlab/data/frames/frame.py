"""A sentence with one blank."""

from typing import NamedTuple


class Frame(NamedTuple):
    left: str
    """The text before the blank, with the space that ends it."""
    right: str
    answer: str = ""
