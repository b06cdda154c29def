"""What a model learns from beside one training file, and scores on what it has and has not seen."""

from itertools import product

import pytest

import morphlab
from morphlab.runs.report.records import read_columns

STEMS = ["".join(letters) for letters in product("ptks", "aiu", "lmn", "ao")]
ENDINGS = {"N;SG": "m", "N;PL": "z", "N;DU": "ri", "N;PAUC": "vo"}


def table(path, stems, endings=ENDINGS):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{s}\t{tags}\t{s}{end}\n" for s in stems for tags, end in endings.items()))
    return path


@pytest.fixture
def two_languages(tmp_path, monkeypatch):
    """Overrides for a data set whose languages share their stems and tags, and no ending."""
    monkeypatch.setenv("MORPHLAB_DATA", str(tmp_path))
    for lang, endings in ("aaa", ENDINGS), ("bbb", {tags: f"e{end}t" for tags, end in ENDINGS.items()}):
        for split, stems in ("trn", STEMS[6:]), ("dev", STEMS[:3]), ("tst", STEMS[3:6]):
            table(tmp_path / f"sigmorphon2023/{lang}.{split}", stems, endings)
    return ["data=sigmorphon2023", "lang=aaa", f"runs={tmp_path}/runs"]


def test_several_training_files_make_one_model(tmp_path):
    singular, plural = (
        table(tmp_path / f"{n}.tsv", STEMS, {f"N;{n}": ENDINGS[f"N;{n}"]}) for n in ("SG", "PL")
    )
    command = ["model=analogy", "data=files", f"data.train=[{singular},{plural}]", f"runs={tmp_path}"]
    model = morphlab.train(*command)
    assert model.inflect_batch([("buka", "N;SG"), ("buka", "N;PL")]) == ["bukam", "bukaz"]
    table(plural, STEMS[1:], {"N;PL": "z"})
    assert not morphlab.run(*command)[0].finished_before
    plural.unlink()
    with pytest.raises(morphlab.UserError, match=r"no file .*PL\.tsv"):
        morphlab.run(*command)


def test_one_model_learns_two_languages_and_is_scored_on_each(two_languages, tmp_path):
    small = ["model.network.width=32", "model.network.layers=1", "model.beam=1", "trainer.max_steps=150"]
    (done,) = morphlab.run(*two_languages, *small, "data.also=[bbb]")
    (other,) = morphlab.run(*two_languages, "lang=bbb", "model=trained", f"model.path={done.path}")
    assert [one.metrics["test"]["exact_match"] > 80 for one in (done, other)] == [True, True]
    asked = [("pala", "N;PL"), ("pala", "LANG(BBB);N;PL")]
    assert morphlab.load(done.path).inflect_batch(asked) == ["palaz", "palaezt"]
    assert (
        morphlab.report(done.path, out=tmp_path / "report").results[0].name == 'transformer data.also=["bbb"]'
    )


def test_an_analysis_is_scored_without_its_languages_tag(two_languages):
    small = ["model.network.width=32", "model.network.layers=1", "model.beam=1", "trainer.max_steps=200"]
    (done,) = morphlab.run(*two_languages, *small, "task=analysis", "data.also=[bbb]")
    again = ["task=analysis", "lang=bbb", "model=trained", f"model.path={done.path}"]
    assert morphlab.run(*two_languages, *again)[0].metrics["test"]["exact_match"] > 50


def test_known_forms_are_learned_and_not_scored_whatever_the_seed(two_languages):
    first, second = morphlab.run(
        *two_languages, "task=completion", "model=analogy", "data.known=3", "seed=0,1"
    )
    for split in "dev", "test":
        scored, same = (read_columns(done.path / f"predictions/{split}.gold.tsv") for done in (first, second))
        assert scored == same and len(scored) == 3 and "seen" not in first.metrics[split]
        for lemma, tags, _ in scored:
            known = {cell.tags for cell in morphlab.load(first.path).paradigm(lemma) if cell.attested}
            assert known == ENDINGS.keys() - {tags}
    with pytest.raises(morphlab.UserError, match=r"data\.known"):
        morphlab.run(*two_languages, "data.known=0")


def test_seen_and_unseen_lemmas_and_bundles_are_scored_apart(tmp_path):
    train = table(tmp_path / "train.tsv", STEMS, {"N;SG": "m", "N;PL": "z"})
    test = tmp_path / "test.tsv"
    test.write_text("buka\tPL;N\tbukaz\nbuki\tN;SG\tbukim\nbuko\tN;SG\todd\npala\tN;DU\tpalari\n")
    data = ["data=files", f"data.train={train}", f"data.dev={test}", f"data.test={test}"]
    (done,) = morphlab.run("model=analogy", *data, f"runs={tmp_path}")
    assert {
        name: (x["n"], round(x["exact_match"])) for name, x in done.metrics["test"]["subsets"].items()
    } == {
        "seen_lemmas": (1, 0),
        "unseen_lemmas": (3, 67),
        "seen_bundles": (3, 67),
        "unseen_bundles": (1, 0),
    }
    shown = morphlab.report(done.path, out=tmp_path / "report").tables[-1]
    assert shown.rows[0][4:] == ["0.0 of 1", "66.7 of 3", "66.7 of 3", "0.0 of 1"]
