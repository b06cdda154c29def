import pytest

from morphlab.api.fillers import open_filler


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
