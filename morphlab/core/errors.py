"""The one exception that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """A mistake in the user's input or settings. The message names the cause and the next step."""


@contextmanager
def named_errors(*group: str) -> Iterator[None]:
    """Report a setting that pydantic refuses by its key in the config, under `group`."""
    from pydantic import ValidationError

    try:
        yield
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, [*group, *e['loc']]))}: {e['msg']}." for e in error.errors()]
        raise UserError("Bad setting " + " ".join(faults)) from None
