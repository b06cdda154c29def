"""Pretrained models and tokenizers, from the Hugging Face hub or a folder."""

from typing import Any

from morphlab.errors import UserError


def load_pretrained(kind: Any, name: str, **options: Any) -> Any:
    """`kind` is a class of `transformers`, such as AutoTokenizer."""
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    try:
        return kind.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot load the model '{name}': {str(error).splitlines()[0]} "
            "Check the name and the network, or give a folder that holds the model."
        ) from None
