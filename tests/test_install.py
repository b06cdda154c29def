import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_wheel_holds_everything_and_runs_outside_the_checkout(tiny, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("morphlab", "conf", "experiments"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    wanted = {path.relative_to(source) for path in (source / "morphlab").rglob("*.*")}
    install = ["pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", site, source]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    assert wanted <= {path.relative_to(site) for path in site.rglob("*")}

    (site / "morphlab/experiments/mrl2022.yaml").rename(site / "morphlab/experiments/installed.yaml")
    command = [
        "run",
        "experiment=installed",
        "task=inflection",
        "lang=tur",
        "data=sample",
        "data.rows=20",
        *tiny,
    ]
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run([site / "bin/morphlab", *command], cwd=tmp_path, env=environment, check=True)
    assert len(list(tmp_path.glob("runs/inflection-tur-*/metrics.json"))) == 1


def test_help_and_score_do_not_import_torch(tmp_path):
    (tmp_path / "gold.tsv").write_text("walked\n")
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("morphlab")]
    for arguments in (["--help"], ["score", "gold.tsv", "gold.tsv", "--task", "inflection"]):
        done = subprocess.run(
            [*command, *arguments], cwd=tmp_path, capture_output=True, text=True, check=True
        )
        assert " typer" in done.stderr and " torch" not in done.stderr


def test_without_the_compiled_packages_only_cleaning_and_wikis_ask_for_them(tmp_path):
    (tmp_path / "a.txt").write_text("Umfana udlala ibhola.\n")
    (tmp_path / "wiki.xml").write_text("<mediawiki></mediawiki>")
    hidden = "import sys; sys.modules.update(pycld2=None, mwparserfromhell=None)"
    script = f"{hidden}; from morphlab.cli.app import main; main()"

    def errors(*arguments):
        command = [sys.executable, "-c", script, "corpus", "--out", "corpus", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stderr if done.returncode else ""

    assert "pip install '.[corpus]'" in errors("a.txt")
    assert "pip install '.[corpus]'" in errors("wiki.xml", "--no-clean", "--lang", "zul")
    assert not errors("a.txt", "--no-clean", "--lang", "zul")


def test_the_version_is_shown(morphlab):
    assert morphlab("--version").stdout == f"morphlab {version('morphlab')}\n"
