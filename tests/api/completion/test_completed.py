import logging
import subprocess
import sys

import pytest

import morphlab


def test_every_gap_is_filled_whether_blank_marked_or_left_out(forms, rows):
    gaps = list(forms)[::5]
    table = forms | {cell: ["", "?"][i % 2] for i, cell in enumerate(gaps)}
    cells = morphlab.complete(
        rows({cell: form for cell, form in table.items() if cell not in gaps[:6]}), quick=True
    )
    assert {cell[:2]: cell.form for cell in cells} == forms
    assert {cell[:2] for cell in cells if cell.status != "attested"} == set(gaps)
    assert cells.record.right > 0.9 * cells.record.hidden > 50


def test_a_guess_says_which_lemmas_it_goes_like_and_by_what_change(forms, rows):
    cells = morphlab.complete(rows(forms | {("dormir", "V;PST;3"): ""}), quick=True)
    (cell,) = [cell for cell in cells if cell[:2] == ("dormir", "V;PST;3")]
    assert (cell.form, cell.change) == ("dormió", "dormir: …r → …ó")
    assert cell.like and all(lemma.endswith("ir") for lemma in cell.like)


def test_a_lemma_may_be_a_label_and_is_doubtful_where_its_forms_leave_the_class_open(forms, rows):
    ids = {lemma: f"v{n}" for n, lemma in enumerate(dict.fromkeys(lemma for lemma, _ in forms))}
    table = {(ids[lemma], tags): form for (lemma, tags), form in forms.items()}
    table |= {("v98", "V;PRS;3"): "vive", ("v99", "V;PRS;1"): "bebo"}
    found = {cell[:2]: cell for cell in morphlab.complete(rows(table), quick=True)}
    assert (found["v98", "V;FUT;1"].form, found["v98", "V;FUT;1"].status) == ("viviré", "predicted")
    unsure = found["v99", "V;FUT;1"]
    assert unsure.status == "doubtful" and {unsure.form, unsure.alternatives[0]} == {"bebaré", "bebiré"}


def test_the_ensemble_reports_progress_and_leaves_nothing_behind(forms, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stages, gaps, before = set(), list(forms)[::7], (list(sys.argv), list(logging.root.handlers))
    table = rows(forms | dict.fromkeys(gaps, ""))
    cells = morphlab.complete(table, "trainer.max_steps=20", progress=lambda step: stages.add(step.stage))
    assert {cell[:2]: cell.form for cell in cells} == forms and "Training" in stages
    assert before == (sys.argv, logging.root.handlers) and not list(tmp_path.iterdir())


def test_a_quick_completion_needs_no_torch():
    code = (
        "import morphlab, sys; morphlab.complete([('go', 'V;PST', 'went'), ('be', 'V;PST', '')], quick=True)"
    )
    subprocess.run([sys.executable, "-c", f"{code}; assert 'torch' not in sys.modules"], check=True)


def test_a_table_with_too_many_gaps_is_refused_before_any_is_filled():
    with pytest.raises(morphlab.UserError, match="limit of 500,000 cells"):
        morphlab.complete([(f"ev{n}", f"N;C{n}", f"ev{n}ler") for n in range(800)], quick=True)


def test_the_command_prints_a_table_that_it_reads_again(morphlab, forms, rows, tmp_path):
    table = rows(forms | dict.fromkeys(list(forms)[::5], "") | {("plantar", "V;PST;1"): "-"})
    (tmp_path / "verbs.tsv").write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    done = morphlab("complete", "verbs.tsv", "--quick")
    assert done.stdout.startswith("lemma\ttags\tform\tstatus\tconfidence\talternatives\tlike\n")
    assert "plantar\tV;PST;1\t\tnone" in done.stdout and "were guessed right" in done.stderr
    assert morphlab("complete", "-", "--quick", input=done.stdout).stdout == done.stdout


def test_a_form_typed_over_a_listed_guess_is_named_before_it_gives_way(forms, caplog):
    table = [(*cell, form, "attested") for cell, form in forms.items()]
    table[:2] = [(*table[0][:3], "predicted"), (*table[1][:2], "fui", "predicted")]
    morphlab.complete([("lemma", "tags", "form", "status"), *table], quick=True)
    assert "line 3: 'fui' is marked as a guess" in caplog.text and "line 2" not in caplog.text


def test_a_runs_out_is_not_taken_for_the_file_to_write():
    with pytest.raises(morphlab.UserError, match="give --out FILE"):
        morphlab.complete([("go", "V;PST", "went"), ("be", "V;PST", "")], "out=complete.xlsx")


@pytest.mark.parametrize("quick", [False, True])
def test_an_override_that_is_not_text_is_named(quick):
    with pytest.raises(morphlab.UserError, match="True"):
        morphlab.complete([("go", "V;PST", "went"), ("be", "V;PST", "")], True, quick=quick)
