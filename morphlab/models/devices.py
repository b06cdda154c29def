"""From the name of an accelerator to a device. One that is absent is an error, never a silent CPU run."""

from contextlib import AbstractContextManager
from importlib.util import find_spec

import torch

from morphlab.errors import UserError

ACCELERATORS = ("auto", "cpu", "gpu", "tpu")


def choose_accelerator(name: str) -> str:
    """`cpu`, `gpu` or `tpu`, checked to be present."""
    if name not in ACCELERATORS:
        raise UserError(f"There is no accelerator '{name}'. Choose from: {', '.join(ACCELERATORS)}.")
    if name == "auto":
        return "gpu" if torch.cuda.is_available() else "tpu" if _has_tpu() else "cpu"
    if name == "gpu" and not torch.cuda.is_available():
        raise UserError(
            "The gpu accelerator was asked for, but torch finds no CUDA device here. "
            "Check the driver and that torch is a CUDA build, or choose cpu."
        )
    if name == "tpu" and not _has_tpu():
        raise UserError(
            "The tpu accelerator was asked for, but there is no TPU here that torch-xla can use. "
            "On a TPU VM install morphlab's `tpu` extra; elsewhere choose cpu."
        )
    return name


def choose_device(name: str) -> torch.device:
    """Where to predict. That compiles for many shapes on a TPU, so `auto` never chooses one."""
    accelerator = choose_accelerator("cpu" if name == "auto" and not torch.cuda.is_available() else name)
    if accelerator == "tpu":
        import torch_xla

        return torch_xla.device()
    return torch.device("cuda" if accelerator == "gpu" else "cpu")


def has_bfloat16(accelerator: str) -> bool:
    """Whether an accelerator or a type of device computes in bfloat16. Emulating that is very slow."""
    if accelerator in ("gpu", "cuda"):
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return accelerator == "cpu" and torch.cpu._is_avx512_bf16_supported()


def predicting(device: torch.device) -> AbstractContextManager:
    """Inference mode is the faster, and XLA does not have it."""
    return torch.no_grad() if device.type == "xla" else torch.inference_mode()


def _has_tpu() -> bool:
    if not find_spec("torch_xla"):
        return False
    from torch_xla import runtime
    from torch_xla._internal.tpu import num_available_chips

    # Without a chip or its library, torch-xla falls back to the CPU.
    return num_available_chips() > 0 and runtime.device_type() == "TPU"
