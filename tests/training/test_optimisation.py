import pytest
import torch

from morphlab.training.muon import Muon
from morphlab.training.schedules import InverseSquareRoot, Linear


def test_the_papers_schedule_peaks_after_warm_up_and_falls_with_the_root():
    factors = [InverseSquareRoot(4000)(step - 1, 20_000) for step in (2000, 4000, 16_000)]
    assert factors == pytest.approx([0.5, 1, 0.5])


def test_the_linear_schedule_rises_holds_and_falls():
    assert [Linear(10, 0.5)(step, 100) for step in (4, 30, 75, 100)] == pytest.approx([0.5, 1, 0.5, 0])


def test_muon_evens_out_a_gradients_directions_and_leaves_vectors_to_adamw():
    matrices, vector = (
        [torch.zeros(3, 3, requires_grad=True) for _ in range(2)],
        torch.zeros(2, requires_grad=True),
    )
    for matrix, sign in zip(matrices, (1, -100), strict=True):
        matrix.grad = torch.diag(torch.tensor([10.0, 3.0, 1.0])) * sign
    vector.grad = torch.tensor([5.0, -0.1])
    Muon(matrices, [vector], matrix_lr=1.0, dtype=torch.float32, lr=0.1).step()
    torch.testing.assert_close(matrices[0], -torch.eye(3), atol=0.35, rtol=0)
    torch.testing.assert_close(matrices[1], -matrices[0])
    assert vector.tolist() == pytest.approx([-0.1, 0.1])


def test_muon_skips_a_step_that_overflows_in_float16():
    matrix, vector = torch.eye(3, requires_grad=True), torch.ones(3, requires_grad=True)
    optimizer, scaler = Muon([matrix], [vector], 0.1, torch.float32, fused=True), torch.amp.GradScaler("cpu")
    for factor in (torch.inf, 1):
        assert matrix.equal(torch.eye(3))
        optimizer.zero_grad()
        scaler.scale((matrix @ vector).sum() * factor).backward()
        scaler.step(optimizer)
        scaler.update()
    assert matrix.isfinite().all() and not matrix.equal(torch.eye(3))


def test_the_curve_is_the_mean_over_accumulated_batches(launch, tiny, tmp_path):
    def first_loss(name, *settings):
        launch("data=sample", "data.rows=100", *tiny[:-1], *settings, f"out={tmp_path / name}")
        return float((tmp_path / name / "curves.csv").read_text().splitlines()[1].split(",")[2])

    still = ["model.learning_rate=1e-12", "model.muon_learning_rate=null", "model.network.letter_dropout=0"]
    apart = first_loss("apart", *still, "trainer.max_steps=4", "trainer.log_every_n_steps=4")
    together = first_loss("together", *still, "trainer.max_steps=1", "trainer.accumulate_grad_batches=4")
    assert together == pytest.approx(apart, abs=1e-3)
