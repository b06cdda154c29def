"""From the name of an accelerator to a device. One that is absent is an error, never a silent CPU run."""

import warnings
from contextlib import AbstractContextManager
from importlib.util import find_spec

import torch

from morphlab.core.errors import UserError

ACCELERATORS = ("auto", "cpu", "gpu", "tpu", "mps")


def choose_accelerator(name: str) -> str:
    """Return `cpu`, `gpu`, `tpu` or `mps`, checked to work. Apple's `mps` is used only on request."""
    if name not in ACCELERATORS:
        raise UserError(f"There is no accelerator '{name}'. Choose from: {', '.join(ACCELERATORS)}.")
    if name == "auto":
        return "gpu" if not _fault("cuda") else "tpu" if _has_tpu() else "cpu"
    if name == "gpu" and not torch.cuda.is_available() and torch.mps.is_available():
        name = "mps"
    if name in ("gpu", "mps") and (fault := _fault(device_type(name))):
        raise UserError(
            f"The {name} accelerator was asked for, but {fault}. "
            "Check the driver and that this build of torch supports the card, or choose cpu."
        )
    if name == "tpu" and not _has_tpu():
        raise UserError(
            "The tpu accelerator was asked for, but there is no TPU here that torch-xla can use. "
            "On a TPU VM install morphlab's `tpu` extra; elsewhere choose cpu."
        )
    return name


def choose_device(name: str) -> torch.device:
    """Return the device to predict on. A TPU would compile for many shapes, so `auto` never chooses one."""
    accelerator = choose_accelerator("cpu" if name == "auto" and _fault("cuda") else name)
    if accelerator == "tpu":
        import torch_xla

        return torch_xla.device()
    return torch.device(device_type(accelerator))


def device_type(accelerator: str) -> str:
    """The name that torch and Lightning have for an accelerator."""
    return "cuda" if accelerator == "gpu" else accelerator


def has_bfloat16(accelerator: str) -> bool:
    """Whether an accelerator or a type of device computes in bfloat16. Emulating that is very slow."""
    if device_type(accelerator) == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return accelerator == "cpu" and torch.cpu._is_avx512_bf16_supported()


def predicting(device: torch.device) -> AbstractContextManager:
    """Inference mode is the faster, and XLA does not have it."""
    return torch.no_grad() if device.type == "xla" else torch.inference_mode()


def _fault(kind: str) -> str:
    """Why a `cuda` or `mps` device cannot be used, or "" if it can.

    A card for which torch has no kernels still counts as available, so it is given a sum to do.
    """
    with warnings.catch_warnings(action="ignore"):
        if not getattr(torch, kind).is_available():
            return f"torch finds no {kind.upper()} device here"
        try:
            torch.ones(2, device=kind).sum().item()
        except (RuntimeError, AssertionError) as error:
            return f"the card cannot compute ({str(error).strip().splitlines()[0]})"
    return ""


def _has_tpu() -> bool:
    if not find_spec("torch_xla"):
        return False
    from torch_xla import runtime
    from torch_xla._internal.tpu import num_available_chips

    # Without a chip or its library, torch-xla falls back to the CPU.
    return num_available_chips() > 0 and runtime.device_type() == "TPU"
