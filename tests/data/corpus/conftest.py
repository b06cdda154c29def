import pytest

from morphlab.data.corpus.build import build_corpus


@pytest.fixture
def write(tmp_path):
    """Write a file of text or bytes in the test's folder, and give its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def kept(tmp_path, write):
    """Build the corpus `out` from one file with the default settings, and give its lines, sorted."""

    def kept(name, content, **options):
        corpus = build_corpus([write(name, content)], tmp_path / "out", replace=True, **options)
        return sorted(line for document in corpus.all_documents() for line in document.lines)

    return kept
