import random
import shutil

import pytest

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_corpus, build_from_documents
from morphlab.data.corpus.store import Corpus, Document, Size

chance = random.Random(2)
LINES = [" ".join("".join(chance.choices("abdeiklmnou", k=6)) for _ in range(5)) for _ in range(900)]
OLD, NEW = LINES[:600], LINES[600:]


def everything(path):
    return sorted(line for document in Corpus.open(path).all_documents() for line in document.lines)


@pytest.fixture
def old(tmp_path, write):
    return build_corpus([write("old.txt", "\n".join(OLD))], tmp_path / "c", lang="apy").path


@pytest.fixture
def new(write):
    return write("new.txt", "\n".join([*NEW, OLD[0]]))


@pytest.mark.parametrize("spelling", ["c", "c/../c", "c/train.jsonl", "link"])
def test_a_corpus_among_its_own_sources_is_added_to(tmp_path, old, new, spelling):
    (tmp_path / "old.txt").unlink()
    (tmp_path / "link").symlink_to(old)
    corpus = build_corpus([new, tmp_path / spelling], old)
    assert (everything(old), corpus.lang) == (sorted(LINES), "apy")
    assert [(s.name, s.sentences, s.removed) for s in corpus.sources] == [
        ("old.txt", 600, {}),
        ("new.txt", 300, {"repeats": Size(1, 5)}),
    ]


def test_adding_never_holds_out_a_line_that_was_trained_on(old, new):
    trained = set(Corpus.open(old).lines("train"))
    held_out = set(build_corpus([old, new], old, clean=False).lines("validation"))
    assert held_out and not held_out & trained


def test_adding_does_not_clean_the_old_text(tmp_path, write, new):
    raw = ["<b>inja</b>", "ikati", "ikati"]
    out = build_corpus([write("raw.txt", "\n".join(raw))], tmp_path / "raw", "zul", clean=False).path
    assert not build_corpus([out, new], out).cleaned
    assert everything(out) == sorted([*raw, *NEW, OLD[0]])


def test_a_corpus_alone_takes_another_language_code(old):
    assert build_corpus([old], old, lang="way").lang == "way"
    assert everything(old) == sorted(OLD)


def test_an_added_file_may_have_the_name_of_an_old_one(old, write):
    corpus = build_corpus([old, write("old.txt", "\n".join(NEW))], old)
    assert [(s.name, s.sentences) for s in corpus.sources] == [("old.txt", 600), ("old.txt (2)", 300)]


def test_a_corpus_is_a_source_for_another(tmp_path, old, new):
    corpus = build_corpus([old, new], tmp_path / "both")
    assert (everything(corpus.path), everything(old), corpus.lang) == (sorted(LINES), sorted(OLD), "apy")
    assert [source.name for source in corpus.sources] == ["old.txt", "new.txt"]


@pytest.mark.parametrize("name", ["new.txt", "old.txt"])
def test_other_text_replaces_a_corpus_only_on_request(old, write, name):
    source = write(name, "\n".join(NEW))
    with pytest.raises(UserError, match=r"lose 600 of the 600 sentences.*--replace"):
        build_corpus([source], old)
    assert everything(old) == sorted(OLD)
    build_corpus([source], old, replace=True)
    assert everything(old) == sorted(NEW)


def test_a_corpus_is_rebuilt_from_its_edited_source(old, write, caplog):
    build_corpus([write("old.txt", "\n".join(LINES[3:]))], old)
    assert everything(old) == sorted(LINES[3:])
    assert "old.txt has changed: 3 of" in caplog.text


def test_a_second_build_is_refused_and_the_first_finishes(tmp_path, new):
    def documents():
        with pytest.raises(UserError, match="Another build is writing"):
            build_corpus([new], tmp_path / "c")
        yield Document("d", "s", OLD)

    build_from_documents(documents(), tmp_path / "c")
    assert everything(tmp_path / "c") == sorted(OLD)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c", "new.txt"]


def test_a_build_killed_between_its_two_renames_loses_nothing(tmp_path, old, new):
    shutil.copytree(old, tmp_path / ".partial-0123abcd-c")
    old.rename(tmp_path / ".previous-0123abcd-c")
    (tmp_path / ".c.lock").touch()
    build_corpus([old, new], old)
    assert everything(old) == sorted(LINES)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c", "new.txt", "old.txt"]


def test_a_released_corpus_is_added_to(real_data, tmp_path, write):
    released = real_data.parent / "released/corpus"
    if not released.exists():
        pytest.skip("needs released/ beside MORPHLAB_DATA")
    out = tmp_path / "c"
    out.mkdir()
    for file in released.iterdir():
        shutil.copyfile(file, out / file.name)
    assert build_corpus([out, write("new.txt", "Inja iyagijima.")], out).lang == "zul"
    assert everything(out) == sorted([*everything(released), "Inja iyagijima."])
