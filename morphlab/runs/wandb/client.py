"""The W&B library, set to send only what it is given and to fail with one message."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import wandb

from morphlab.core.errors import UserError

# Variables, because wandb-workspaces and W&B's service process take their settings from nowhere else.
DEFAULTS = {
    "WANDB_ERROR_REPORTING": "false",
    "WANDB_X_DISABLE_META": "true",
    "WANDB_X_DISABLE_STATS": "true",
    # The system monitor would ask a cloud's metadata address. Nothing can listen on port 0.
    "WANDB_X_STATS_COREWEAVE_METADATA_BASE_URL": "http://127.0.0.1:0",
    "WANDB_X_SAVE_REQUIREMENTS": "false",
    "WANDB_DISABLE_CODE": "true",
    "WANDB_DISABLE_GIT": "true",
    "WANDB_CONSOLE": "off",
    "WANDB_SILENT": "true",
}


@contextmanager
def connecting(advice: str) -> Iterator[None]:
    """Set W&B's defaults, and turn its errors in the block into one message that ends in `advice`."""
    for name, value in DEFAULTS.items():
        os.environ.setdefault(name, value)
    try:
        yield
    except wandb.Error as error:
        raise UserError(f"W&B: {str(error).rstrip('.')}. {advice}") from None
