import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from hydra.utils import instantiate
from omegaconf import OmegaConf

from morphlab.core.errors import UserError
from morphlab.core.files import sha256
from morphlab.data.morphology.rows import Row
from morphlab.data.morphology.sources import files, published

CELLS = {"N;SG": "", "N;PL": "ler", "N;DAT": "e"}


def table(path, lemmas):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f"{lemma}\t{tags}\t{lemma}{ending}\n" for lemma in lemmas for tags, ending in CELLS.items()]
    path.write_text("".join(lines), "utf-8")
    return path


def lemmas(rows):
    return {row.lemma for row in rows}


@pytest.fixture
def nouns(tmp_path):
    return table(tmp_path / "nouns.tsv", [f"ev{number}" for number in range(30)])


def test_one_file_is_split_by_lemma_with_the_seed(nouns):
    splits = files("inflection", 0, nouns)
    assert [len(lemmas(part)) for part in (splits.train, splits.dev, splits.test)] == [24, 3, 3]
    assert len(lemmas(splits.train + splits.dev + splits.test)) == 30
    assert "split by lemma with seed 0" in splits.notes[0]
    assert splits.hashes == {"train": sha256(nouns)}
    assert splits == files("inflection", 0, nouns)
    assert splits.test != files("inflection", 1, nouns).test


@pytest.mark.parametrize(("count", "sizes"), [(1, [1, 0, 0]), (2, [2, 0, 0]), (3, [2, 0, 1]), (4, [2, 1, 1])])
def test_a_few_lemmas_go_to_training_first(tmp_path, count, sizes):
    splits = files("analysis", 0, table(tmp_path / "few", "wxyz"[:count]))
    assert [len(lemmas(part)) for part in (splits.train, splits.dev, splits.test)] == sizes
    assert ("too little" in splits.notes[0]) == (0 in sizes)


def test_two_spellings_of_a_lemma_stay_together(tmp_path):
    path = table(tmp_path / "accents", [f"{e}{number}" for number in range(10) for e in ("é", "e\u0301")])
    assert len({lemma[-1] for lemma in lemmas(files("inflection", 0, path).test)}) == 1


def test_a_test_file_needs_no_answers(nouns, tmp_path):
    (tmp_path / "new").write_text("el\tN;PL\n")
    splits = files("inflection", 0, nouns, test=tmp_path / "new")
    assert (len(splits.train), len(splits.dev), splits.test) == (81, 9, [Row("el", "N;PL")])


def test_the_whole_file_is_kept_for_the_saved_model(nouns):
    assert len(files("inflection", 0, nouns).whole) == 90
    assert files("inflection", 0, nouns, nouns, nouns).whole == []


def test_pairs_without_source_tags_are_all_kept(tmp_path):
    (tmp_path / "pairs").write_text("".join(f"ev{n % 19}e\tN;C{n}\tev{n}ler\n" for n in range(20)))
    splits = files("reinflection", 0, tmp_path / "pairs")
    assert splits.whole == [Row("", f"N;C{n}", f"ev{n}ler", "", f"ev{n % 19}e") for n in range(20)]


def test_a_table_of_too_many_characters_is_refused(tmp_path):
    words = ["".join(map(chr, range(start, start + 100))) for start in range(0x20000, 0x24000, 100)]
    (tmp_path / "signs").write_text("".join(f"{word}\tN;SG\t{word}\n" for word in words), "utf-8")
    with pytest.raises(UserError, match="limit of 12,000"):
        files("inflection", 0, tmp_path / "signs")


def test_reinflection_pairs_forms_within_a_lemma_and_a_split(nouns):
    splits = files("reinflection", 0, nouns)
    assert (len(splits.train), len(splits.test)) == (24 * 6, 9)
    assert not lemmas(splits.train) & lemmas(splits.dev + splits.test)
    for row in splits.train + splits.dev + splits.test:
        assert row.source_tags != row.tags
        assert row.source_form == row.lemma + CELLS[row.source_tags]


def test_pairs_grow_in_step_with_a_large_paradigm(tmp_path):
    (tmp_path / "big").write_text("".join(f"ev\tN;C{n}\tev{n}\n" for n in range(6000)) + "el\tN;SG\tel\n")
    splits = files("reinflection", 0, tmp_path / "big")
    assert len(splits.train) == 6001 and splits.train[-1] == Row("el", "N;SG", "el", "", "el")


def test_pairs_without_lemmas_are_split_so_that_no_form_leaks(tmp_path):
    lines = [f"N;SG\tev{n}\tN;PL\tev{n}ler\nN;PL\tev{n}ler\tN;DAT\tev{n}e\n" for n in range(20)]
    (tmp_path / "pairs").write_text("".join(lines))
    splits = files("reinflection", 0, tmp_path / "pairs")
    train, test = (
        {form for row in part for form in (row.form, row.source_form)} for part in (splits.train, splits.test)
    )
    assert (len(train), len(test), train & test) == (48, 6, set())


@pytest.mark.parametrize(
    ("train", "message"),
    [(None, "add data.train="), ("absent.tsv", "no file absent.tsv"), ("empty", "no rows")],
)
def test_a_missing_or_empty_training_file_is_refused(tmp_path, monkeypatch, train, message):
    monkeypatch.chdir(tmp_path)
    Path("empty").write_text("lemma\ttags\tform\n")
    with pytest.raises(UserError, match=message):
        files("inflection", 0, train)


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Load a data set that a server on loopback publishes."""
    monkeypatch.setenv("MORPHLAB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    original = table(tmp_path / "site/c0ffee/all/turkish", "wxyz")
    (tmp_path / "toy.sha256").write_text(f"{sha256(original)}  turkish\n")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield partial(
            published,
            task="inflection",
            lang="tur",
            seed=0,
            name="toy",
            url=f"http://127.0.0.1:{server.server_port}/{{commit}}",
            commit="c0ffee",
            languages={"tur": "turkish"},
            paths={"train": "{lang}"},
            remote_folders={"train": "all"},
            checksums=str(tmp_path / "toy.sha256"),
        )
        server.shutdown()


def test_a_missing_file_is_downloaded_once(toy, tmp_path):
    first = toy()
    (tmp_path / "site/c0ffee/all/turkish").unlink()
    assert len(first.train) == 6
    assert toy() == first


def test_a_download_with_the_wrong_checksum_leaves_nothing(toy, tmp_path):
    table(tmp_path / "site/c0ffee/all/turkish", "abcd")
    with pytest.raises(UserError, match="checksum differs"):
        toy()
    assert not list((tmp_path / "data/toy").iterdir())


def test_a_changed_file_in_the_folder_is_refused_and_kept(toy, tmp_path):
    edited = table(tmp_path / "data/toy/turkish", "a")
    with pytest.raises(UserError, match="not the published file"):
        toy()
    assert edited.read_text().startswith("a\t")


def test_a_failed_download_says_where_to_put_the_file(toy, tmp_path):
    with pytest.raises(UserError, match="data=sample") as refusal:
        toy(commit="gone")
    assert str(tmp_path / "data/toy/turkish") in str(refusal.value)


def test_an_unlisted_language_is_read_only_from_files_in_the_folder(toy, tmp_path):
    with pytest.raises(UserError, match=r"no language 'aze'\. Choose lang= from: tur"):
        toy(lang="aze")
    table(tmp_path / "data/toy/aze", "wxyz")
    assert "unchecked" in toy(lang="aze").notes[-1]


@pytest.mark.parametrize(
    ("name", "task", "lang", "sizes"),
    [
        ("mrl2022", "inflection", "fra", [10_000, 1000, 1000]),
        ("mrl2022", "reinflection", "heb", [10_000, 1000, 1000]),
        ("mrl2022", "analysis", "tur", [9993, 1000, 1000]),
        ("sigmorphon2023", "inflection", "jap", [10_000, 1000, 1000]),
        ("conll2017", "analysis", "nav", [100, 1000, 1000]),
        ("unimorph", "inflection", "zul", [49_119]),
    ],
)
def test_the_published_data_sets_load_from_their_yaml(real_data, name, task, lang, sizes):
    data = OmegaConf.load(Path(__file__).parents[3] / f"conf/data/{name}.yaml")
    config = OmegaConf.create({"task": task, "lang": lang, "seed": 0, "data": data})
    splits = instantiate(config.data, url="http://127.0.0.1:0")
    found = [len(splits.train), len(splits.dev), len(splits.test)]
    assert sizes in (found, [sum(found)])
    assert not any("unchecked" in note for note in splits.notes)
