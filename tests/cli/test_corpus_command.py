from morphlab.data.corpus.destination import claimed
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


def test_text_is_added_to_a_corpus_and_replaces_it_only_on_request(morphlab, tmp_path):
    (tmp_path / "a.txt").write_text("Inja iyagijima.\nIkati lilele.\n")
    (tmp_path / "b.txt").write_text("Umama uyapheka.\n")
    morphlab("corpus", "a.txt", "--out", "c")
    refused = morphlab("corpus", "b.txt", "--out", "c", check=False)
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert rows(morphlab("corpus", "c", "b.txt", "--out", "c").stdout, "Total") == [["3", "6", "3", "6"]]
    assert rows(morphlab("corpus", "b.txt", "--out", "c", "--replace").stdout, "Total") == [["1", "2"] * 2]


def test_a_folder_that_another_process_is_building_is_refused(morphlab, tmp_path):
    (tmp_path / "a.txt").write_text("Inja iyagijima.\n")
    with claimed(tmp_path / "c"):
        done = morphlab("corpus", "a.txt", "--out", "c", check=False)
    assert (done.returncode, "Another build is writing c" in done.stderr) == (1, True)


def test_the_tables_fit_a_terminal_and_long_names_keep_their_ends(morphlab, tmp_path):
    name = f"first-{'long-' * 20}last.txt"
    (tmp_path / name).write_text("Inja iyagijima.\n" * 2)
    output = morphlab("corpus", name, "--out", "c").stdout
    assert max(map(len, output.splitlines())) <= 80
    assert output.count("| first-") == output.count("last.txt |") == 2
