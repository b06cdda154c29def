from morphlab.data.corpus.store import Corpus


def rows(output, name):
    table = [[cell.strip() for cell in line.strip("|").split("|")] for line in output.splitlines()]
    return [row[1:] for row in table if row[0] == name]


def test_the_tables_show_what_was_read_kept_and_removed(morphlab, tmp_path):
    (tmp_path / "a.txt").write_text("Inja iyagijima.\nIkati lilele kahle.\n<br>\n")
    (tmp_path / "b.txt").write_text("inja, IYAGIJIMA\nUmama uyapheka\n")
    output = morphlab("corpus", "a.txt", "b.txt", "--out", "c", "--lang", "zul").stdout
    assert rows(output, "b.txt") == [["2", "4", "1", "2"], ["repeats", "1", "2"]]
    assert rows(output, "Total") == [["5", "10", "3", "7"], ["markup", "1", "1"], ["repeats", "1", "2"]]
    assert Corpus.open(tmp_path / "c").lang == "zul"

    output = morphlab("corpus", ".", "--out", "c", "--no-clean").stdout
    assert rows(output, "Total") == [["5", "10", "5", "10"]]


def test_a_missing_source_gets_one_message(morphlab, tmp_path):
    done = morphlab("corpus", "missing.txt", "--out", "c", check=False)
    assert done.returncode == 1
    assert "missing.txt does not exist" in done.stderr
    assert list(tmp_path.iterdir()) == []
