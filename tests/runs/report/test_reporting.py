import csv
import re
import subprocess
import sys

import pytest

from morphlab.core.errors import UserError
from morphlab.data.morphology.rows import Row
from morphlab.runs.report.reporting import build_report, write_report


def test_the_command_prints_a_table_and_writes_the_csv_and_the_page(morphlab, train, runs, tmp_path):
    train(dev=4, test=8)
    train(dev=8, test=12, seed=1)
    train("analysis", lang="deu")
    (train(lang="swa") / "metrics.json").unlink()
    done = morphlab("report", runs, runs / "inflection", "--csv", "results/all.csv")
    assert (tmp_path / "results/all.csv").read_text(encoding="utf-8").splitlines() == [
        "model,task,lang,split,exact_match,edit_distance,edit_distance_bytes,f1,cpu_seconds",
        "transformer,inflection,tur,dev,85.0,0.3,0.3,,60.0",
        "transformer,inflection,tur,test,75.0,0.5,0.5,,60.0",
        "transformer,analysis,deu,dev,100.0,0.0,0.0,100.0,60.0",
        "transformer,analysis,deu,test,100.0,0.0,0.0,100.0,60.0",
    ]
    assert re.search(r"tur +transformer +75.0 +0.500 \[.*\n *tur +published +89.8 +0.333", done.stdout)
    assert "inflection/3: unfinished" in done.stderr.replace("\\", "/")
    assert "0.333" in (tmp_path / "report/report.html").read_text(encoding="utf-8")


def test_reporting_needs_no_torch():
    code = "import sys, morphlab.runs.report.reporting; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_users_text_stays_text_in_the_page_the_plots_and_the_csv(train, runs, tmp_path):
    odd = "=<script>$\\x$[/b]"
    folder = train(dev=1, rows=[Row(odd, odd, odd)], lang=odd)
    (folder / "curves.csv").write_text("step,name,value\n1,train/loss,2\n")
    write_report(build_report([runs]), tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page
    assert not re.search(r'(src|href)="[^#]', page)
    with (tmp_path / "morphology.csv").open(encoding="utf-8") as lines:
        assert next(csv.DictReader(lines))["lang"] == "'" + odd


def test_one_csv_file_cannot_hold_two_tables(train, save, runs, tmp_path, frames):
    train()
    save("frames", {"test": frames(6.0)})
    with pytest.raises(UserError, match="both morphology and frames"):
        write_report(build_report([runs]), tmp_path, tmp_path / "all.csv")


def test_frames_get_their_csv_and_two_figures_and_an_mlm_its_row_and_curve(
    save, runs, tmp_path, table, frames
):
    save("frames", {"test": frames(60.0)}, model="roberta", lang="eng", data="frames")
    save("frames", {"test": frames(3.5)}, model="xlmr", lang="zul", data="frames")
    mlm = save("mlm", {"dev": {"loss": 4.25}}, model="zulberta", lang="zul", data="corpus")
    (mlm / "curves.csv").write_text("step,name,value\n1,train/loss,9\n2,train/loss,5\n2,dev/loss,4.25\n")
    report = build_report([runs])
    written = {path.name for path in write_report(report, tmp_path)}
    assert {"p-at-k-test.svg", "p-at-1-test.png", "loss-mlm.svg"} <= written
    assert (tmp_path / "frames.csv").read_text().splitlines() == [
        "model,lang,split,p_at_1,p_at_10",
        "roberta,eng,test,60.0,69.0",
        "xlmr,zul,test,3.5,12.5",
    ]
    assert table(report, "frames").rows[1][5] == "3.5 [2.5, 5.5]"
    assert table(report, "mlm").rows == [["zul", "dev", "zulberta", "1", "4.250", "60"]]


def test_completion_is_ranked_by_exact_match_and_has_the_columns_of_inflection(train, runs, table, tmp_path):
    for seed in 0, 1:
        train("completion", model="analogy", dev=36, seed=seed)
        train("completion", model="ensemble", dev=4, seed=seed)
    report = build_report([runs])
    overview = table(report, "mrl2022, dev")
    assert overview.header[2:] == ["completion\nEM", "completion\nED"]
    assert overview.rows[1] == ["tur", "ensemble", "90.0 [70.0, 100.0] SD 0.0 of 2 seeds", "0.200"]
    assert table(report, "Paired").rows[0][3:5] == ["ensemble", "-80.0 [-100.0, -50.0]"]
    write_report(report, tmp_path)
    assert "analogy,completion,tur,dev,10.0,1.8,1.8,,60.0" in (tmp_path / "morphology.csv").read_text()
