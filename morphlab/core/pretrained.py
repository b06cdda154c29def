"""Pretrained models and tokenizers, from the Hugging Face hub or a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from morphlab.core.errors import UserError


def load_pretrained(kind: Any, name: str, **options: Any) -> Any:
    """Load with a class of `transformers`, such as AutoTokenizer. Code that comes with a model never runs."""
    try:
        with quietly():
            return kind.from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        if "trust_remote_code" in str(error):
            raise UserError(f"The model '{name}' needs code of its own, which morphlab never runs.") from None
        where = "that folder" if Path(name).is_dir() else "the hub, and there is no such folder"
        raise UserError(
            f"Cannot load the model '{name}' from {where}: {str(error).splitlines()[0]} "
            "Check the name and the network, or give a folder that holds the model."
        ) from None


@contextmanager
def quietly() -> Iterator[None]:
    """Hide the progress bars of `transformers`, and its list of the weights that other uses need."""
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
