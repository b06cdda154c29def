import gzip

import pytest

from morphlab.core.errors import UserError

FILES = {
    "LIFT": b'<?xml version="1.0"?>\n<lift version="0.13"></lift>',
    "ELAN": b'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT/>',
    "Toolbox": b"\\lx ev\n\\ge house\n",
    "JSON": b'{"resources": []}',
    "PDF": b"%PDF-1.7",
    "LaTeX": b"\\begin{tabular}{ll}\n\\hline\nev & evler \\\\\n",
    "Markdown": b"| lemma | PL |\n|---|---|\n| ev | evler |\n",
    "TextGrid": b'File type = "ooTextFile"\n',
    "compressed": gzip.compress(b"ev\tN;PL\tevler\n", mtime=0),
}


@pytest.mark.parametrize("name", FILES)
def test_a_format_that_is_not_read_is_refused_by_name(cells, tmp_path, name):
    (tmp_path / "forms").write_bytes(FILES[name])
    with pytest.raises(UserError, match=f"forms is .*{name}"):
        cells(tmp_path / "forms")
