import csv
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import BloomConfig, BloomForCausalLM

import morphlab
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.sample import sample
from morphlab.models.prefix import load_base
from morphlab.training.prefix import PrefixModule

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
def generator(trained, monkeypatch):
    """In float32, so that results can be compared closely."""
    monkeypatch.setattr("morphlab.models.prefix.has_bfloat16", lambda accelerator: False)
    return morphlab.load(trained[0]).generator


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


def test_the_saved_prefix_changes_the_logits_just_as_in_training(trained, generator):
    _, module = trained
    batch, loaded = module.trainer.datamodule.dev_batches()[0], generator.model
    steered = loaded(input_ids=batch.ids, attention_mask=torch.ones_like(batch.ids)).logits
    assert not torch.allclose(steered, loaded.get_base_model()(batch.ids).logits, atol=0.1)
    scored = steered.take_along_dim(batch.places[..., None], 1)
    torch.testing.assert_close(module.eval().logits(batch), scored, atol=1e-4, rtol=1e-4)


def test_the_loss_is_on_the_answer_alone(trained):
    data = trained[1].trainer.datamodule
    answers = {data.prompter.answer(row[row >= 0].tolist()) for row in data.dev_batches()[0].labels}
    assert answers == {f"{example.target} {example.found}" for example in data.dev}


@pytest.mark.parametrize("beam", [1, 3])
def test_batched_and_single_generation_agree(generator, beam):
    generator.longest = 6
    clauses = CLAUSES[:3] + [Example(example.source[::-1]) for example in CLAUSES[:3]]
    for example, together in zip(clauses, generator.generate(clauses, beam), strict=True):
        (alone,) = generator.generate([example], beam)
        assert [c[:2] for c in alone] == [c[:2] for c in together]
        assert alone[0].probability == pytest.approx(together[0].probability, rel=1e-3, abs=0)


def test_greedy_generation_is_that_of_peft(generator):
    generator.longest, end = 12, generator.prompter.end
    for prompt, (found,) in zip(
        generator.prompter.prompts(CLAUSES[:4]), generator.generate(CLAUSES[:4], 1), strict=True
    ):
        ids = torch.tensor([prompt])
        (written,) = generator.model.generate(
            input_ids=ids, attention_mask=torch.ones_like(ids), max_new_tokens=12, eos_token_id=end
        )
        assert f"{found.text} {found.tags}".strip() == generator.prompter.answer(written[len(prompt) :])


def test_an_interrupted_prefix_resumes_to_the_same_weights(launch, settings, trained, tmp_path, monkeypatch):
    def interrupt(module, batch, index):
        if module.global_step == 10:
            raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space"):
        patch.setattr(PrefixModule, "on_train_batch_start", interrupt)
        launch(*settings, f"out={tmp_path}/run")
    assert torch.load(tmp_path / "run/checkpoints/last.ckpt")["global_step"] == 8
    launch(*settings, f"out={tmp_path}/run")
    saved = "model/adapter_model.safetensors"
    assert (tmp_path / "run" / saved).read_bytes() == (trained[0] / saved).read_bytes()


def test_a_base_model_with_no_window_trains_and_predicts(launch, settings, tiny_gpt, tmp_path):
    base = shutil.copytree(tiny_gpt, tmp_path / "bloom")
    BloomForCausalLM(BloomConfig(vocab_size=257, hidden_size=16, n_layer=1, n_head=2)).save_pretrained(base)
    launch(*settings, f"model.name={base}", "trainer.max_steps=2", f"out={tmp_path}/run")
    assert len((tmp_path / "run/predictions/test.tsv").read_text("utf-8").splitlines()) == 2
