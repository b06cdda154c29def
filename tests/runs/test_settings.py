import pytest
import torch
from hydra.core.override_parser.overrides_parser import OverridesParser

from morphlab.runs.composition import installed_root, prepare

BAD = {
    "task=inflexion": "analysis, .*inflection",
    "model=gpt": "transformer, transformer_paper",
    "model=zulberta": "does not do task=inflection",
    "data=mrl2022 lang=xyz": "deu, eng",
    "accelerator=npu": "auto, cpu, gpu, tpu",
    "accelerator=tpu": "no TPU",
    "data.train=verbs.csv": "Add data=files",
    "data=mrl2022 ~data.url": "under `data` .*'url'",
    "sed=1": "seed",
    "seed=x": "seed: .*integer",
    "lang=../up": "no language code",
    "augment.n=-5": "augment.n: .*greater",
    "+augment.m=5": "under `augment`",
    "+model.network.decoder_layers=2": "model.network.decoder_layers",
    "+model.schedule.cooldown=2": "cooldown",
    "+model.batches.shuffle=1": "model.batches.shuffle",
    "+model.depth=2": "model.depth",
    "+epochs=2": "Nothing reads the setting epochs",
    "model._target_=nowhere.Model": "PYTHONPATH",
    "-m data=conll2017 lang=glob(x*)": "matches no language",
    "augment=none augment.n=5": "augment=hallucinate",
    "model.network.width=30": "multiple of 4",
    "model.learning_rate=fast": "model.learning_rate",
    "model.batches.size=0": "model.batches.size",
    "model.beam=0": "model.beam",
    "trainer.max_epoch=1": "max_epochs",
    "trainer.max_steps=0": "trainer.max_steps.*greater than 0",
    "trainer.precision=8": "bf16-mixed",
    "seed=0,1": "multirun",
    "inflection": "key=value",
    "--out folder": "no option --out.*out=FOLDER",
    "--seed=1": "no option --seed",
    "max_steps=3": "mean trainer.max_steps",
    "model.width=32": "mean model.network.width",
}
if not torch.cuda.is_available():
    BAD["accelerator=gpu"] = "no CUDA device"


@pytest.mark.parametrize("setting", BAD)
def test_a_bad_setting_fails_before_training_and_names_what_is_valid(launch, tmp_path, setting):
    data = [] if "data=" in setting else ["data=sample", "data.rows=20"]
    with pytest.raises(SystemExit, match=BAD[setting]):
        launch(*data, f"out={tmp_path}/run", *setting.split())
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("path", [r"\\server\share\verbs.csv", r"C:\my data\verbs (1).csv", r"\\a\b c\\"])
def test_a_windows_path_keeps_its_backslashes(path):
    (override,) = prepare([f"data.train={path}"], installed_root())
    assert OverridesParser.create().parse_override(override).value() == path


def test_a_run_prints_nothing_of_its_libraries(morphlab, tiny):
    done = morphlab("run", "data=sample", "data.rows=20", *tiny, "trainer.enable_progress_bar=false")
    assert [line[:23] for line in done.stderr.splitlines()] == ["The sample is generated"]
