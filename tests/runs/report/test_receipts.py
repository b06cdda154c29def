import re
import shutil
from itertools import count

import pytest

from morphlab.core.errors import UserError
from morphlab.runs.report.reporting import build_report, write_report


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def grow(train, runs, out):
    """Add a seed, which changes the page, the table and the plot, and write the report."""
    seeds = count()

    def write(csv=None):
        seed = next(seeds)
        (train(seed=seed, dev=seed) / "curves.csv").write_text(f"step,name,value\n1,train/loss,{seed + 2}\n")
        return write_report(build_report([runs]), out, csv)

    return write


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_untouched_files_are_replaced(grow, out):
    grow()
    before = contents(out)
    grow()
    assert contents(out).keys() == before.keys() and not contents(out).items() & before.items()


@pytest.mark.parametrize("name", ["report.html", "morphology.csv", "loss-inflection.svg"])
def test_an_edited_file_stops_the_report_before_it_writes(grow, out, name):
    grow()
    (out / name).write_bytes((out / name).read_bytes().replace(b"transformer", b"ours", 1))
    before = contents(out)
    with pytest.raises(UserError, match=name):
        grow()
    assert contents(out) == before


def test_a_users_picture_under_the_name_of_a_new_plot_stays(grow, train, out):
    grow()
    (out / "loss-analysis.png").write_text("my picture")
    (train("analysis") / "curves.csv").write_text("step,name,value\n1,train/loss,2\n")
    with pytest.raises(UserError, match=r"loss-analysis\.png"):
        grow()
    assert (out / "loss-analysis.png").read_text() == "my picture"


def test_the_plots_of_an_earlier_report_go_and_the_users_files_stay(train, save, tmp_path, frames):
    out = tmp_path / "out"
    write_report(build_report([save("frames", {"test": frames(6.0)})]), out)
    shutil.copy(out / "p-at-k-test.svg", out / "p-at-k-dev.svg")
    (out / "p-at-1-test.svg").write_text("my edit")
    (out / "loss-mlm.png").write_text("my picture")
    write_report(build_report([train()]), out)
    mine = {"p-at-k-dev.svg", "p-at-1-test.svg", "loss-mlm.png"}
    assert {path.name for path in out.iterdir()} == mine | {"report.html", "morphology.csv", "frames.csv"}


@pytest.mark.parametrize(
    "row",
    [
        "by hand,tur,test,1.0,2.0",
        "xlmr,zul,test,6.0,15.0",
        "xlmr,tur,test,7,15",
        "xlmr,tur,test,6.0,15.0,good",
    ],
)
def test_a_named_table_with_a_row_of_the_users_stays(save, frames, runs, out, tmp_path, row):
    save("frames", {"test": frames(6.0)}, model="xlmr")
    named, content = tmp_path / "frames.csv", f"model,lang,split,p_at_1,p_at_10\n{row}\n"
    named.write_text(content)
    with pytest.raises(UserError, match=rf"frames\.csv .*{row}"):
        write_report(build_report([runs]), out, named)
    assert named.read_text() == content and not out.exists()


def test_a_named_table_is_brought_up_to_date_in_a_fresh_clone(grow, train, out, tmp_path):
    named = tmp_path / "results/all.csv"
    grow(named)
    before = named.read_bytes()
    shutil.rmtree(out)
    train(lang="deu")
    grow(named)
    assert "tur,dev,98.75," in named.read_text() and "deu,dev" in named.read_text()
    assert list(named.parent.iterdir()) == [named]
    assert [copy.read_bytes() for copy in out.glob("all-*.csv")] == [before]


def test_a_figure_edited_in_a_named_table_stays(grow, tmp_path):
    named = tmp_path / "all.csv"
    grow(named)
    named.write_text(named.read_text().replace("100.0", "99.5"))
    with pytest.raises(UserError, match=r"all\.csv"):
        grow(named)


def test_a_table_is_still_known_after_reports_that_did_not_write_it(grow, tmp_path):
    for name in "first.csv", "second.csv", "first.csv":
        grow(tmp_path / name)
    assert "dev,97.5," in (tmp_path / "first.csv").read_text()


def test_files_without_a_checksum_are_kept_as_copies_unless_they_show_an_edit(grow, out):
    grow()
    page, sheet = out / "report.html", out / "morphology.csv"
    page.write_bytes(re.sub(rb'<meta name="(checksum|table)".*\n', b"", page.read_bytes()))
    before = contents(out)
    for path, addition in (page, b"<p>My note</p>"), (sheet, b"mine,inflection,tur,dev,1,1,1,,1\n"):
        path.write_bytes(before[path.name] + addition)
        with pytest.raises(UserError, match=path.name):
            grow()
        path.write_bytes(before[path.name])
    grow()
    copies = {content for name, content in contents(out).items() if name not in before}
    assert copies == {before[page.name], before[sheet.name]}
