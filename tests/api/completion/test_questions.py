import openpyxl

import morphlab


def test_each_lemma_whose_class_is_open_is_asked_once(forms, rows):
    ids = {lemma: f"v{n}" for n, lemma in enumerate(dict.fromkeys(lemma for lemma, _ in forms))}
    table = {(ids[lemma], tags): form * (n % 7 > 0) for n, ((lemma, tags), form) in enumerate(forms.items())}
    table |= {(f"x{n}", "V;PRS;1"): form for n, form in enumerate(["bebo", "fumo", "grito"])}
    assert sorted(question.lemma for question in morphlab.ask(rows(table), 3)) == ["x0", "x1", "x2"]


def test_a_sheet_of_questions_is_filled_in_and_read_back(morphlab, forms, rows, tmp_path):
    table = rows(forms | dict.fromkeys(list(forms)[::5], ""))
    (tmp_path / "verbs.tsv").write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    printed = morphlab("ask", "verbs.tsv", "-n", 3, "--out", "ask.xlsx").stdout.splitlines()
    assert printed[0].startswith("lemma\ttags\tguess\tform") and len(printed) == 4
    book = openpyxl.load_workbook(tmp_path / "ask.xlsx")
    book.active["D2"], book.active["D3"] = "fui", "-"
    book.save(tmp_path / "ask.xlsx")
    morphlab("complete", "verbs.tsv", "--quick", "--answers", "ask.xlsx", "--out", "new.tsv")
    written = {
        tuple(line.split("\t")[:2]): line.split("\t")[2]
        for line in (tmp_path / "new.tsv").read_text("utf-8").splitlines()
    }
    said, lacking, unanswered = (written[tuple(line.split("\t")[:2])] for line in printed[1:])
    assert (said, lacking, unanswered[0]) == ("fui", "-", "≈")
