import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from hydra import compose, initialize_config_dir
from safetensors.torch import load_file
from transformers import AutoModelForMaskedLM, pipeline

import morphlab
from morphlab.api.fillers import open_filler
from morphlab.core.model_folder import seal
from morphlab.data.corpus.build import build_from_documents
from morphlab.data.corpus.generated_text import sentences
from morphlab.data.corpus.store import parts
from morphlab.fillers.masked.masked_module import MaskedModule
from morphlab.fillers.masked.masked_stream import IGNORED, Batch
from morphlab.fillers.masked.padded import logits_at
from morphlab.fillers.masked.zulberta import Architecture, new_roberta
from morphlab.fillers.mixture.mixture import LEXICON
from morphlab.runs.tasks.card import _plain

TINY = [
    "task=mlm",
    "model.vocabulary=450",
    "model.network.layers=1",
    "model.network.width=32",
    "model.network.heads=2",
    "model.network.feed_forward=32",
    "model.batches.size=8",
    "model.batches.length=32",
    "model.filler.width=16",
]
BRIEF = [*TINY, "data=sample", "data.rows=300", "trainer.max_steps=6"]
FRAME = "Abafana ___ ibhola."


def metrics(run):
    return json.loads((run / "metrics.json").read_text())


@pytest.fixture(scope="module")
def run(launch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mlm")
    lines = parts("a", "notes|<b>.txt", sentences(3000, seed=0))
    corpus = build_from_documents(lines, folder / "corpus", "zul", clean=False)
    steps = ["model.batches.steps=400", "model.batches.steps_exponent=0", "model.filler.epochs=8"]
    launch(*TINY, *steps, f"data.path={corpus.path}", f"out={folder}/run")
    return folder / "run"


@pytest.fixture(scope="module")
def model(run):
    return morphlab.load(run)


def test_a_run_learns_and_records_its_loss(run):
    recorded = metrics(run)
    curves = [line.split(",") for line in (run / "curves.csv").read_text().splitlines()]
    (_, _, first), (_, _, last) = curves[1], curves[-1]
    assert recorded["dev"]["loss"] == pytest.approx(float(last), abs=0.05)
    assert recorded["dev"]["loss"] < float(first) - 0.1
    assert len(recorded["examples"]["rows"]) == 5
    assert (run / "loss.png").read_bytes().startswith(b"\x89PNG")


def test_the_model_folder_loads_in_plain_transformers(run):
    guesses = pipeline("fill-mask", model=str(run / "model"))("Umfana uphuza <mask>.")
    assert len(guesses) == 5
    assert all(guess["sequence"].strip().startswith("Umfana uphuza") for guess in guesses)


def test_the_card_lists_the_data_as_text(run):
    card = (run / "model" / "README.md").read_text()
    assert r"| notes\|\<b\>.txt | text | 3,000 |" in card
    assert f"{metrics(run)['dev']['loss']:.3f}" in card
    assert _plain("a\n# [b](c)") == r"a # \[b\](c)"


def test_the_filler_follows_agreement_past_the_next_word(model):
    for subject, prefix in (("Izivakashi", "zi"), ("Abalimi", "ba"), ("Isosha", "li")):
        verb = model.fill(f"{subject} ___ amanzi.")[0].word
        assert verb.startswith(prefix) and "phuz" in verb


def test_unseen_words_are_ranked_by_agreement(model):
    unseen = ["zizohamba", "bazohamba"]
    people, visitors = (dict(model.rank(f"{noun} ___ amanzi.", unseen)) for noun in ("Abalimi", "Izivakashi"))
    assert people["bazohamba"] > visitors["bazohamba"]
    assert people["zizohamba"] < visitors["zizohamba"]


def test_ranking_and_filling_share_a_scale_of_log_probabilities(model):
    fills = model.fill(FRAME, 1000)
    assert sum(math.exp(fill.score) for fill in fills) == pytest.approx(1, abs=0.01)
    assert model.fill(FRAME, 3) == fills[:3]
    assert dict(model.rank(FRAME, dict(fills))) == pytest.approx(dict(fills), abs=1e-4)


@pytest.mark.parametrize(
    "frame", ["___", "你好 ___ 🙂 <s>", "umfana " * 5000 + "___" + " ibhola" * 5000], ids=len
)
def test_odd_frames_get_candidates(model, frame):
    assert [math.isfinite(fill.score) for fill in model.fill(frame)] == [True] * 10


def test_the_model_folder_moves_and_holds_no_pickle(run, model, tmp_path):
    moved = Path(shutil.copytree(run / "model", tmp_path / "moved"))
    assert {file.suffix for file in moved.iterdir()} == {".json", ".safetensors", ".md"}
    assert open_filler(moved).fill(FRAME) == model.fill(FRAME)

    stored = json.loads((moved / LEXICON).read_text())
    (moved / LEXICON).write_text(json.dumps(stored | {"format": 99}))
    (moved / "morphlab.json").unlink()
    seal(moved, "mlm", task="mlm")
    with pytest.raises(morphlab.UserError, match="format 99"):
        morphlab.load(moved)


def test_a_run_fills_without_importing_transformers(run):
    code = "import sys, morphlab; morphlab.load(sys.argv[1]).fill('___'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, run], text=True).split()
    assert "tokenizers" in modules
    assert "transformers" not in modules


def test_frames_are_scored_with_the_run_and_with_counts(launch, run, tmp_path):
    for name, path in (("trained", run), ("counts", run.parent / "corpus")):
        launch(
            "task=frames",
            "data=sample",
            "data.rows=300",
            f"model={name}",
            f"model.path={path}",
            f"out={tmp_path / name}",
        )
        assert metrics(tmp_path / name)["test"]["p_at_10"] > 50


def test_an_interrupted_run_ends_as_an_undisturbed_one(launch, tmp_path, monkeypatch):
    settings = [*BRIEF, "model.network.dropout=0.1", "checkpoint_seconds=0"]
    launch(*settings, f"out={tmp_path}/whole")
    loss, steps = MaskedModule.loss, []

    def failing(module, batch):
        steps.extend([module.global_step] * module.training)
        if len(steps) == 4 and module.training:
            raise OSError("power cut")
        return loss(module, batch)

    monkeypatch.setattr(MaskedModule, "loss", failing)
    with pytest.raises(SystemExit, match="power cut"):
        launch(*settings, f"out={tmp_path}/cut")
    launch(*settings, f"out={tmp_path}/cut")
    assert steps == [0, 1, 2, 3, 3, 4, 5]
    assert metrics(tmp_path / "cut")["generated"]
    for file in ("model.safetensors", "filler.safetensors"):
        assert (tmp_path / "cut/model" / file).read_bytes() == (tmp_path / "whole/model" / file).read_bytes()


def test_training_continues_from_another_model(launch, run, tmp_path):
    launch(*BRIEF, f"model.name={run}", "model.vocabulary=300", f"out={tmp_path}/more")
    before, after = (load_file(r / "model/model.safetensors") for r in (run, tmp_path / "more"))
    assert 0 < max((after[name] - before[name]).abs().max() for name in before) < 0.001
    assert str(run) not in (tmp_path / "more/model/README.md").read_text()
    with pytest.raises(SystemExit, match=r"model\.batches\.length=32"):
        launch(*BRIEF, f"model.name={run}", "model.batches.length=64", f"out={tmp_path}/long")


@pytest.mark.usefixtures("loopback")
def test_two_processes_train_one_model(launch, tmp_path):
    launch(*BRIEF, "accelerator=cpu", "trainer.devices=2", f"out={tmp_path}/run")
    trained = torch.load(tmp_path / "run/checkpoints/last.ckpt")["state_dict"]
    for name, saved in load_file(tmp_path / "run/model/model.safetensors").items():
        assert torch.equal(saved, trained[f"network.{name}"])
    assert len(morphlab.load(tmp_path / "run").fill(FRAME)) == 10


def test_the_output_layer_at_chosen_places_gives_transformers_own_loss(run):
    network = AutoModelForMaskedLM.from_pretrained(run / "model")
    ids, positions = torch.arange(5, 65).view(3, 20), torch.tensor([41, 3, 22])
    labels = torch.full([60], IGNORED).index_put((positions,), torch.tensor([7, 8, 9]))
    ours = torch.nn.functional.cross_entropy(logits_at(network, ids, positions), labels[positions])
    assert ours.item() == pytest.approx(network(ids, labels=labels.view(3, 20)).loss.item())


def test_zulberta_is_table_2_and_its_step_reads_nothing_back_from_the_device(run):
    with initialize_config_dir(str(Path(__file__).parents[2] / "conf"), version_base="1.3"):
        recipe = compose("config", ["task=mlm", "model=zulberta"]).model
    assert (recipe.vocabulary, recipe.batches.size, recipe.learning_rate) == (50_000, 64, 5e-4)
    assert (recipe.weight_decay, recipe.schedule.warmup, recipe.schedule.decay) == (0.01, 0, 1)
    tokenizer = pipeline("fill-mask", model=str(run / "model")).tokenizer
    with torch.device("meta"):  # where tensors have no values, so reading one raises
        module = torch.nn.Module()
        module.network = new_roberta(Architecture(**recipe.network), tokenizer, 128, torch.empty(0))
        places = torch.empty(1229, dtype=torch.long)
        total, _ = MaskedModule.loss(module, Batch(torch.empty(64, 128, dtype=torch.long), places, places))
        total.backward()
    config = module.network.config
    assert (config.num_hidden_layers, config.hidden_size, config.num_attention_heads) == (8, 768, 12)
    assert config.hidden_dropout_prob == config.attention_probs_dropout_prob == 0.1
    assert all(parameter.grad is not None for parameter in module.parameters())


BAD = {
    "data=corpus": "data.path",
    "data=corpus data.path=nowhere": "morphlab corpus",
    "data=sample model=transformer": "does not do task=mlm",
    "data=sample data.rows=1": "no validation text",
    "data=sample model.vocabulary=10": "model.vocabulary",
    "data=sample model.filler.epochs=0": "model.filler.epochs",
    "data=sample model.filler=null": "model.filler",
    "data=sample model.batches.rate=2": "model.batches.rate",
    "data=sample model.network.heads=5": "multiple of heads",
    "data=sample model.name={gpt}": "masked language model",
}


@pytest.mark.parametrize("setting", BAD)
def test_a_bad_setting_is_named_before_training(launch, tiny_gpt, tmp_path, setting):
    with pytest.raises(SystemExit, match=BAD[setting]):
        launch("task=mlm", f"out={tmp_path}/run", *setting.format(gpt=tiny_gpt).split())
    assert not (tmp_path / "run").exists()


def test_a_corpus_without_spaces_is_refused_before_training(launch, tmp_path):
    lines = [f"我们明天早上去学校上课{number}。" for number in range(200)]
    corpus = build_from_documents(parts("a", "a", lines), tmp_path / "corpus", "zho", clean=False)
    with pytest.raises(SystemExit, match="no spaces between its words"):
        launch(*TINY, f"data.path={corpus.path}", f"out={tmp_path}/run")
    assert not (tmp_path / "run").exists()
