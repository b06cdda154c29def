import gzip

import pytest

from morphlab.core.errors import UserError
from morphlab.data.corpus.build import build_corpus
from morphlab.data.corpus.walk import read_sources

concrete = pytest.importorskip("concrete.util", reason="needs the concrete extra")


def tokens(communication):
    return [token.text for token in concrete.get_comm_tokens(communication)]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "a.txt").write_text("".join(f"ọ̀rọ̀ 😀 {'a' * n}\n" for n in range(1, 700)), encoding="utf-8")
    return build_corpus([tmp_path / "a.txt"], tmp_path / "c", concrete=True)


def test_documents_come_back_with_their_ids_and_sources(corpus, tmp_path):
    found = read_sources([corpus.path / "train.concrete.gz"], tmp_path / "out")
    assert [document for _, document in found] == list(corpus.documents("train"))


def test_the_concrete_library_reads_valid_communications(corpus):
    from concrete.validate import validate_communication

    read = [comm for comm, _ in concrete.CommunicationReader(str(corpus.path / "train.concrete.gz"))]
    assert [comm.id for comm in read] == ["a.txt:a.txt", "a.txt:a.txt:2"]
    assert all(map(validate_communication, read))
    assert "\n".join(comm.text for comm in read) == "\n".join(corpus.lines("train"))


def test_a_truncated_file_is_refused(corpus, tmp_path):
    (tmp_path / "cut").write_bytes(gzip.decompress((corpus.path / "train.concrete.gz").read_bytes())[:-50])
    with pytest.raises(UserError, match="not a whole Concrete"):
        build_corpus([tmp_path / "cut"], tmp_path / "out")


def test_real_samples_give_the_words_that_the_library_reads(real_data, tmp_path):
    samples = sorted((real_data / "formats/concrete").iterdir())
    assert samples
    for sample in samples:
        theirs = [comm for comm, _ in concrete.CommunicationReader(str(sample))]
        ours = [document for _, document in read_sources([sample], tmp_path)]
        assert sorted(document.id.split("#")[1] for document in ours) == sorted(comm.id for comm in theirs)
        whole = "\n".join(comm.text or " ".join(tokens(comm)) for comm in theirs)
        for document in ours:
            assert "".join(document.lines).strip()
            assert all(line in whole for line in document.lines)
