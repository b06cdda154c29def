import pytest

import morphlab
from morphlab.api.fillers import open_filler
from morphlab.api.surveys import make_survey


@pytest.fixture(scope="module")
def run(launch, tiny_mlm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mlm") / "run"
    launch(*tiny_mlm, f"out={folder}")
    return folder


def test_the_saved_weights_have_the_mode_of_the_other_files(run):
    modes = {file.name: file.stat().st_mode for file in (run / "model").iterdir()}
    assert modes["filler.safetensors"] == modes["model.safetensors"] == modes["filler.json"]
    assert len(set(modes.values())) == 1


@pytest.mark.parametrize(("beginning", "ending"), [("u", ""), ("", "ile"), ("ba", "a")])
def test_a_blank_inside_a_word_gets_whole_words_with_their_usual_scores(run, beginning, ending):
    model = open_filler(run, "cpu")
    fills = dict(model.fill(f"Umfana {beginning}___{ending} ibhola.", 3))
    assert [word.startswith(beginning) and word.endswith(ending) for word in fills] == [True] * 3
    assert dict(model.rank("Umfana ___ ibhola.", fills)) == pytest.approx(fills, abs=1e-4)


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """A finished run of model=filler."""
    small = ["data=sample", "data.rows=2000", "model.filler.width=16", "model.filler.epochs=8"]
    return morphlab.run("task=mlm", "model=filler", *small, f"runs={tmp_path_factory.mktemp('filler')}")[0]


def test_a_filler_without_a_network_learns_agreement_and_makes_surveys(alone):
    model = morphlab.load(alone.path)
    assert not (alone.path / "model/model.safetensors").exists()
    assert model.filler.mixer.output.weight.abs().sum() > 0
    for subject, prefix in (("Izivakashi", "zi"), ("Abalimi", "ba")):
        assert model.fill(f"{subject} ___ amanzi.")[0].word.startswith(prefix)
    items = make_survey(open_filler(alone.path), ["Abalimi ___ amanzi."], each=1, pool=20)
    assert {item.band for item in items} == {"likely", "borderline", "unlikely"}
    assert f"P@1 is {alone.metrics['dev']['p_at_1']:.1f}" in (alone.path / "model/README.md").read_text()


def test_a_filler_without_a_network_is_scored_on_frames_and_reported(alone, tmp_path):
    frames = ["task=frames", "data.rows=300", f"model.path={alone.path}", f"runs={tmp_path}"]
    assert morphlab.run(*frames, "model=trained")[0].metrics["test"]["p_at_10"] > 50
    report = morphlab.report(tmp_path, alone.path, out=tmp_path / "report")
    assert {result.task for result in report.results} == {"frames", "mlm"} and not report.skipped
    with pytest.raises(morphlab.UserError, match="no masked network"):
        morphlab.run(*frames, "model=zulberta_plain")
    with pytest.raises(morphlab.UserError, match="recipe for training"):
        morphlab.run("task=frames", "model=filler", f"runs={tmp_path}")
