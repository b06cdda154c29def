"""Every file in experiments/ runs at toy size, and its report draws what it is for."""

from math import prod
from pathlib import Path

import pytest
from omegaconf import OmegaConf

import morphlab
from morphlab.data.corpus.generated_text import sentences
from morphlab.data.frames.generated_frames import english
from morphlab.runs import job
from morphlab.runs.composition import compose_jobs

ROOT = Path(__file__).parents[2]
DRAWN = {
    "augmentation_paper": "score-by-system-inflection",
    "completion": "score-by-system-completion",
    "frames": "p-at-k-test",
    "gpt_paper": "score-by-system-analysis",
    "hallucination": "score-by-n-inflection",
    "hallucination_paper": "score-by-n-inflection",
    "mrl2022": "accuracy-analysis",
    "mrl2022_known": "accuracy-completion",
    "mrl2022_paper": "loss-analysis",
    "source_tags_paper": "score-by-system-reinflection",
    "zulberta_paper": "loss-mlm",
}
# frames_paper has a test of its own.
EXPERIMENTS = [path for path in sorted(ROOT.glob("experiments/*.yaml")) if path.stem != "frames_paper"]


@pytest.fixture(scope="module")
def masked_model(launch, tiny_mlm, tmp_path_factory):
    run = tmp_path_factory.mktemp("mlm") / "zulberta"
    launch(*tiny_mlm, "accelerator=cpu", f"out={run}")
    return run


@pytest.mark.parametrize("path", EXPERIMENTS, ids=lambda path: path.stem)
def test_an_experiment_runs_at_toy_size_and_is_drawn(
    launch, tiny, tiny_mlm, tiny_gpt, masked_model, tmp_path, monkeypatch, path
):
    """With one seed, the sample in place of each language's data, and each job's model shrunk."""
    swept = OmegaConf.load(path).hydra.sweeper.params
    axes = {key: str(values).replace(" ", "").split(",") for key, values in swept.items()}
    one_job = (f"{key}={values[0]}" for key, values in axes.items())
    config = compose_jobs([f"experiment={path.stem}", *one_job])[0].config
    published = config.data.get("languages")
    assert not published or set(axes.get("lang", [])) <= set(published)
    rows = 200 if config.task == "mlm" or "known" in config.data else 20
    fixed = {"seed": 0, "lang": "tur" if published else "zul", "data": "sample", "data.rows": rows}
    small = {
        "characters": tiny,
        "prompts": [f"model.name={tiny_gpt}", "model.mlp_width=8", "model.beam=1"],
        "masked": tiny_mlm[2:],
    }
    run_job, outcomes = job.run_job, []

    def shrunk(config, choices, *arguments):
        model = config.model
        if "batches" in model:
            config.merge_with_dotlist(small[model.batches.kind])
        elif "name" in model:
            model.name = str(masked_model)
        if choices["model"] == "gpt2":  # or the two would be one run
            model.mlp_width = 4
        if count := OmegaConf.select(config, "augment.n"):
            config.augment.n = count // 200
        outcomes.append(run_job(config, choices, *arguments))
        return outcomes[-1]

    monkeypatch.setattr(job, "run_job", shrunk)
    launch(
        f"experiment={path.stem}",
        *(f"{key}={value}" for key, value in fixed.items()),
        *("accelerator=cpu", "trainer.max_steps=4", f"runs={tmp_path}"),
    )
    assert len(outcomes) == prod(len(values) for key, values in axes.items() if key not in fixed)
    report = morphlab.report(tmp_path, out=tmp_path / "report")
    assert not report.skipped and all(outcome.metrics["dev"] for outcome in outcomes)
    assert path.stem not in DRAWN or (tmp_path / f"report/{DRAWN[path.stem]}.png").exists()


def test_the_frame_papers_four_models_fill_tokens_of_two_languages_in_one_sweep(
    launch, masked_model, tiny_roberta, tiny_gpt, server, tmp_path
):
    for lang, lines in ("eng", english(6, 0)), ("zul", sentences(6, 0)):
        (tmp_path / f"news.{lang}").write_text("\n".join(lines))
    runs = masked_model.parent
    launch(
        *(
            "experiment=frames_paper",
            f"data.path={tmp_path}/news",
            f"data.tokenizer={tiny_gpt}",
            f"runs={runs}",
        ),
        *(f"models.roberta_one_mask.name={tiny_roberta}", f"models.xlmr_one_mask.name={masked_model}"),
        *("models.chat.name=local", "accelerator=cpu"),
    )
    report = morphlab.report(*runs.glob("frames-*"), out=tmp_path / "report")
    models = "chat", "roberta_one_mask", "xlmr_one_mask", "zulberta_one_mask"
    assert [(one.name, one.lang, one.scores["n"]) for one in report.results] == [
        (model, lang, 6) for model in models for lang in ("eng", "zul")
    ]
    assert {request["model"] for request in server.requests} == {"local"}
    for figure in "p-at-k-test", "p-at-1-test":
        assert all(model in (tmp_path / f"report/{figure}.svg").read_text() for model in models)


@pytest.mark.parametrize(
    ("setting", "message"),
    [("models.typo.beam=1", "no model 'typo'"), ("models.transformer.typo=1", "does not fit that model")],
)
def test_a_setting_for_one_model_is_checked(launch, toy, setting, message):
    with pytest.raises(SystemExit, match=message):
        launch(setting, *toy)
