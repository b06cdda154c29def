"""Runs that take another run's model: to go on from it, or to score it on other data."""

from itertools import product

import pytest

import morphlab

STEMS = ["".join(letters) for letters in product("ptks", "aiu", "lmn", "aio")]
SMALL = ["model.network.width=32", "model.network.layers=1", "model.beam=1"]


def table(path, stems):
    path.write_text(
        "".join(
            f"{stem}\tN;{tag}\t{stem}{end}\n" for stem in stems for tag, end in (("SG", "m"), ("PL", "z"))
        )
    )
    return path


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    data = [f"data.{split}={table(folder / 'forms.tsv', STEMS)}" for split in ("train", "dev", "test")]
    return morphlab.run("data=files", *data, *SMALL, "trainer.max_steps=120", f"runs={folder}")[0].path


def test_a_network_goes_on_from_another_of_its_shape_with_new_letters(first, tmp_path):
    other = table(tmp_path / "other.tsv", [stem.replace("l", "ğ") for stem in STEMS[::4]])
    command = ["data=files", f"data.train={other}", *SMALL, "trainer.max_steps=2", f"runs={tmp_path}"]
    cold, warm = (
        morphlab.run(*command, f"model.start={start}")[0].metrics["test"] for start in ("null", first)
    )
    assert 2 * warm["edit_distance"] < cold["edit_distance"]
    with pytest.raises(morphlab.UserError, match=r"Add model\.network\.layers=1"):
        morphlab.run(*command, "model.network.layers=2", f"model.start={first}")


def test_a_finished_model_is_scored_on_other_data_as_a_run(first, tmp_path):
    other = table(tmp_path / "other.tsv", ["tasi", "kupa", STEMS[0]])
    command = ["model=trained", f"model.path={first}", "data=files", f"data.test={other}", f"runs={tmp_path}"]
    (done,) = morphlab.run(*command)
    assert [done.metrics["test"][key] for key in ("n", "exact_match", "seen")] == [6, 100, 2]
    assert morphlab.run(*command)[0].finished_before and morphlab.report(tmp_path).results
    with pytest.raises(morphlab.UserError, match="Add task=inflection"):
        morphlab.run(*command, "task=analysis")
    with pytest.raises(morphlab.UserError, match=r"add data\.train="):
        morphlab.run(*command[2:])
