"""The library's notes and errors, worded for someone who has a page before them and no command line."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

REWORDED = {
    r"The corpus corpus has no validation text\..*": "There is too little text to train on. Add more.",
    r"^Reading \S.*": "",
    r"After the key, give sheets that speakers have filled in\.": "Add a file that a speaker has filled in.",
    r"Give it with its own key\.": "Add it to its own survey.",
    r"Name the columns in a header row, or give their order \(.*?\)\.": "Say below what each column holds.",
    r"name it \(data\.encoding=.*?\)": "choose it below",
    r"ignoring the columns": "took no forms or tags from the columns",  # glosses are shown all the same
    r" The settings gap, none and variants change that\.": "",
    r" with --variants": " below",
    r"can go to `morphlab corpus`": "can be added under Frames",
    r",? (If it is not, give|Name yours with) --lang\.": "",
    r" Check the sources and --lang, or pass --no-clean\.": "",
    r" Try another model, or other words with --candidates\.": " Try other frames, or add more text.",
}
MOST_NOTES = 12


def worded(message: str, project: Path) -> str:
    """Name files as the user knows them, and options as the page shows them."""
    message = re.sub(rf"{re.escape(str(project))}\S*[/\\]", "", message)
    for pattern, wording in REWORDED.items():
        message = re.sub(pattern, wording, message)
    return message


@contextmanager
def noting(project: Path) -> Iterator[list[str]]:
    """Yield a list that, when the block ends, holds what morphlab logged in this thread."""
    log, handler, thread = logging.getLogger("morphlab"), BufferingHandler(2**31), threading.get_ident()
    handler.addFilter(lambda record: record.thread == thread)
    log.addHandler(handler)
    notes: list[str] = []
    try:
        yield notes
    finally:
        log.removeHandler(handler)
        notes += [*filter(None, (worded(one.getMessage(), project) for one in handler.buffer))][:MOST_NOTES]
