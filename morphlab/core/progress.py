"""Telling the caller how far long work has come. The commands draw a bar; Python callers give a callback."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    done: int
    total: int
    note: str = ""


type Listener = Callable[[Progress], object]

LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    """Send this thread's progress to `listener`. An exception that it raises stops the work."""
    token = LISTENER.set(listener)
    try:
        yield
    finally:
        LISTENER.reset(token)


def tracked[T](items: Iterable[T], stage: str, total: int) -> Iterator[T]:
    """Yield the items, and report each as done."""
    listener = LISTENER.get()
    for done, item in enumerate(items, 1):
        if listener:
            listener(Progress(stage, done, total))
        yield item
