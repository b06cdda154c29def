import shutil

from morphlab.runs.report.reporting import build_report


def test_defaults_of_a_task_and_the_n_of_a_language_do_not_split_a_model(train, runs, systems):
    train(settings={"trainer.max_epochs": 10, "augment.n": 1000})
    train(settings={"trainer.max_epochs": 10, "augment.n": 3000}, lang="deu")
    train("analysis", settings={"trainer.max_epochs": 14})
    assert systems() == ["transformer"]
    assert "differs by language (deu 3000, tur 1000)" in build_report([runs]).tables[0].notes[0]


def test_only_the_default_n_is_not_called_null(train, runs, systems):
    train(settings={"augment.n": None, "model.mlp_width": None})
    train(settings={"augment.n": 2000, "model.mlp_width": None}, lang="heb")
    assert "differs by language (heb 2000, tur default)" in build_report([runs]).tables[0].notes[0]
    train(settings={"augment.n": None, "model.mlp_width": 512})
    assert systems() == ["transformer model.mlp_width=512", "transformer model.mlp_width=null"]


def test_a_name_lists_the_settings_that_differ_but_not_what_follows_from_a_choice(train, systems):
    train(augment="hallucinate", settings={"model.width": 64, "model.heads": 4, "augment.share": 0.3})
    train(augment="none", settings={"model.width": 128, "model.heads": 4}, lang="deu")
    assert systems() == [
        "transformer augment=hallucinate model.width=64",
        "transformer augment=none model.width=128",
    ]


def test_a_seed_handed_on_to_the_data_does_not_split_a_system(train, systems):
    for seed in 0, 1:
        train(seed=seed, settings={"seed": seed, "data.seed": seed})
    assert systems() == ["transformer"]


def test_runs_on_other_files_are_not_taken_for_seeds(train, systems):
    train(data_hashes={"train": "a"})
    train(data_hashes={"train": "b"}, seed=1)
    assert [name.partition("=")[0] for name in systems()] == ["transformer data.sha256"] * 2


def test_a_copied_run_counts_once_and_a_different_run_of_one_seed_stands_apart(train, runs, systems):
    first = train(dev=4)
    shutil.copytree(first, runs / "copy/0")
    assert [len(result.runs) for result in build_report([runs]).results] == [1, 1]
    second = train(dev=8)
    assert len(systems()) == 2 and f"transformer run={second}" in systems()


def test_frames_scored_on_dev_and_test_in_two_runs_are_one_system(save, systems, frames):
    save("frames", {"dev": frames(5.0)}, model="counts", data_hashes={"dev": "a"})
    save("frames", {"test": frames(6.0)}, model="counts", data_hashes={"test": "b"})
    assert systems() == ["counts"]


def test_the_size_of_the_data_is_named_wherever_it_differs(train, systems):
    train("completion", model="analogy", data="conll2017", settings={"data.size": "low"})
    assert systems() == ["analogy"]
    train("completion", model="ensemble", data="conll2017", settings={"data.size": "medium"})
    assert systems() == ["analogy data.size=low", "ensemble data.size=medium"]


def test_each_language_may_have_its_own_finished_runs(train, systems):
    for lang in "deu", "tur":
        train(model="trained", lang=lang, settings={"model.path": [f"{lang}-0", f"{lang}-1"]})
    assert systems() == ["trained"]
