"""Pretrained models and tokenizers, from the Hugging Face hub or a folder."""

from pathlib import Path
from typing import Any

from morphlab.errors import UserError


def load_pretrained(kind: Any, name: str, **options: Any) -> Any:
    """`kind` is a class of `transformers`, such as AutoTokenizer."""
    from transformers.utils import logging

    logging.disable_progress_bar()
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # or it lists the weights that a model's other uses need
    try:
        return kind.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        where = "that folder" if Path(name).is_dir() else "the hub, and there is no such folder"
        raise UserError(
            f"Cannot load the model '{name}' from {where}: {str(error).splitlines()[0]} "
            "Check the name and the network, or give a folder that holds the model."
        ) from None
    finally:
        logging.set_verbosity(verbosity)
