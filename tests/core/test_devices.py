import pytest
import torch

from morphlab.core.devices import choose_accelerator, choose_device
from morphlab.core.errors import UserError

pytestmark = pytest.mark.skipif(
    torch.cuda.is_available() or torch.mps.is_available(), reason="needs a machine with no GPU"
)


def test_a_card_that_is_available_and_cannot_compute_is_never_chosen(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert (choose_accelerator("auto"), choose_device("auto").type) == ("cpu", "cpu")
    with pytest.raises(UserError, match="cannot compute"):
        choose_accelerator("gpu")


def test_on_a_mac_the_gpu_is_mps(monkeypatch):
    monkeypatch.setattr(torch.mps, "is_available", lambda: True)
    assert choose_accelerator("auto") == "cpu"
    with pytest.raises(UserError, match=r"mps accelerator .* cannot compute"):
        choose_accelerator("gpu")
