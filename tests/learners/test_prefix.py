import csv
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import BloomConfig, BloomForCausalLM

import morphlab
from morphlab.data.morphology.generated_clauses import sample
from morphlab.learners.examples import Example
from morphlab.learners.prefix.base_model import answer_losses, load_base
from morphlab.learners.prefix.prefix_module import PrefixModule

CLAUSES = [Example.of(row, "analysis") for row in sample("analysis", "tur", 100).dev]


@pytest.fixture(scope="module")
def settings(tiny_gpt):
    return [
        *(
            "task=analysis",
            "model=mgpt",
            f"model.name={tiny_gpt}",
            "data=sample",
            "data.rows=20",
            "model.beam=2",
        ),
        *(
            "model.learning_rate=0.01",
            "model.mlp_width=32",
            "trainer.max_epochs=8",
            "trainer.precision=32-true",
        ),
    ]


@pytest.fixture(scope="module")
def trained(launch, settings, tmp_path_factory):
    """The run folder, and the module as training left it."""
    run, modules = tmp_path_factory.mktemp("prefix"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PrefixModule, "on_fit_end", lambda module: modules.append(module))
        launch(*settings, f"out={run}")
    return run, modules[0]


@pytest.fixture
def learner(trained, monkeypatch):
    """In float32, so that results can be compared closely."""
    monkeypatch.setattr("morphlab.learners.prefix.prefix.has_bfloat16", lambda accelerator: False)
    return morphlab.load(trained[0]).learner


def test_the_loss_falls_and_the_base_weights_never_change(trained, tiny_gpt):
    run, module = trained
    with (run / "curves.csv").open() as file:
        losses = [float(point["value"]) for point in csv.DictReader(file) if point["name"] == "dev/loss"]
    assert losses[-1] < losses[0]
    torch.testing.assert_close(
        module.model.get_base_model().state_dict(), load_base(str(tiny_gpt)).state_dict(), atol=0, rtol=0
    )


def test_only_the_prefix_is_saved(trained):
    run, _ = trained
    (prefix,) = load_file(run / "model/adapter_model.safetensors").values()
    assert prefix.shape == (5, 2 * 2 * 16)
    assert all("prompt_encoder" in key for key in torch.load(run / "checkpoints/last.ckpt")["state_dict"])


def test_the_saved_prefix_changes_the_logits_just_as_in_training(trained, learner):
    _, module = trained
    batch, loaded = module.trainer.datamodule.dev_batches()[0], learner.model
    steered = loaded(input_ids=batch.ids, attention_mask=torch.ones_like(batch.ids)).logits
    assert not torch.allclose(steered, loaded.get_base_model()(batch.ids).logits, atol=0.1)
    scored = steered.take_along_dim(batch.places[..., None], 1)
    losses = torch.nn.functional.cross_entropy(scored.mT, batch.labels, reduction="none")
    torch.testing.assert_close(answer_losses(module.eval().model, *batch), losses, atol=1e-4, rtol=1e-4)
    chances = sorted(learner.score(module.trainer.datamodule.dev))
    assert chances == pytest.approx(sorted((-losses.sum(1)).exp().tolist()), rel=1e-2, abs=1e-44)


def test_the_loss_is_on_the_answer_alone(trained):
    data = trained[1].trainer.datamodule
    answers = {data.prompter.answer(row[row >= 0].tolist()) for row in data.dev_batches()[0].labels}
    assert answers == {f"{example.target} {example.found}" for example in data.dev}


@pytest.mark.parametrize("beam", [1, 3])
def test_batched_and_single_generation_agree(learner, beam):
    learner.longest = 6
    clauses = CLAUSES[:3] + [Example("analysis", example.source[::-1]) for example in CLAUSES[:3]]
    for example, together in zip(clauses, learner.propose(clauses, beam), strict=True):
        (alone,) = learner.propose([example], beam)
        assert [c[:2] for c in alone] == [c[:2] for c in together]
        assert alone[0].probability == pytest.approx(together[0].probability, rel=1e-3, abs=0)


def test_greedy_generation_is_that_of_peft(learner):
    learner.longest, end = 12, learner.prompter.end
    for prompt, (found,) in zip(
        learner.prompter.prompts(CLAUSES[:4]), learner.propose(CLAUSES[:4], 1), strict=True
    ):
        ids = torch.tensor([prompt])
        (written,) = learner.model.generate(
            input_ids=ids, attention_mask=torch.ones_like(ids), max_new_tokens=12, eos_token_id=end
        )
        assert f"{found.text} {found.tags}".strip() == learner.prompter.answer(written[len(prompt) :])


def test_an_interrupted_prefix_resumes_to_the_same_weights(launch, settings, trained, tmp_path, monkeypatch):
    def interrupt(module, batch, index):
        if module.global_step == 10:
            raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space"):
        patch.setattr(PrefixModule, "on_train_batch_start", interrupt)
        launch(*settings, "checkpoint_seconds=0", f"out={tmp_path}/run")
    assert torch.load(tmp_path / "run/checkpoints/last.ckpt")["global_step"] == 10
    launch(*settings, f"out={tmp_path}/run")
    saved = "model/adapter_model.safetensors"
    assert (tmp_path / "run" / saved).read_bytes() == (trained[0] / saved).read_bytes()


def test_a_base_model_with_no_window_trains_and_predicts(launch, settings, tiny_gpt, tmp_path):
    base = shutil.copytree(tiny_gpt, tmp_path / "bloom")
    BloomForCausalLM(BloomConfig(vocab_size=257, hidden_size=16, n_layer=1, n_head=2)).save_pretrained(base)
    launch(*settings, f"model.name={base}", "trainer.max_steps=2", f"out={tmp_path}/run")
    assert len((tmp_path / "run/predictions/test.tsv").read_text("utf-8").splitlines()) == 2
