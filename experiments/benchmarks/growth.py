"""`make bench-growth`: each feature on small to large inputs, written to experiments/results/growth.csv.

Every figure is of a whole process, once through the command and once through Python. Inputs are made in a
process of their own, because a child's peak memory starts from its parent's.
"""

import shlex
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from comparison import record, shown
from processes import MORPHLAB, cost

from morphlab.data.downloads import data_folder
from morphlab.data.morphology.inventory import Inventory
from morphlab.data.morphology.rows import TASKS

FRAME = "Umfana ___ ibhola."
FILTERS = ("FUT;NOM(1,SG);NEG;Q", "FUT", "")
PRELUDE = """
import morphlab
from pathlib import Path
lines = lambda name: Path(name).read_text("utf-8").splitlines()
"""


class Feature(NamedTuple):
    name: str
    unit: str
    """A kind of `inputs.py`, or cells."""
    sizes: tuple[int, ...]
    command: str
    python: str
    """In both, {input} is the input and {out} a new name."""
    python_limit: float = float("inf")


FEATURES = (
    Feature(
        "predict",
        "forms",
        (1, 10_000, 100_000, 1_000_000),
        "predict inflector {input}",
        "morphlab.load('inflector').inflect_batch(line.split('\\t')[:2] for line in lines('{input}'))",
        python_limit=100_000,
    ),
    Feature(
        "paradigm",
        "cells",
        (),
        "paradigm inflector sallamak --tags '{input}'",
        "morphlab.load('inflector').paradigm('sallamak', '{input}')",
    ),
    Feature(
        "score",
        "answers",
        (100, 10_000, 100_000),
        "score {input} {input}.guessed --task inflection",
        "from morphlab.core.metrics import score\n"
        "forms = lambda name: [line.split('\\t')[2] for line in lines(name)]\n"
        "score(forms('{input}'), forms('{input}.guessed'), 'inflection')",
    ),
    Feature(
        "hallucination",
        "forms",
        (100, 10_000, 100_000),
        "run data=files data.train={input} data.dev=one.tsv data.test=one.tsv trainer.max_steps=1 out={out}",
        "from morphlab.learners.hallucination.redrawing import Hallucination\n"
        "from morphlab.learners.examples import Example\n"
        "rows = [line.split('\\t') for line in lines('{input}')]\n"
        "examples = [Example('inflection', a, b, wanted=tags) for a, tags, b in rows]\n"
        "Hallucination(examples, 0, len(rows)).rows(0)",
    ),
    Feature(
        "corpus",
        "sentences",
        (1_000, 130_000, 1_300_000),
        "corpus {input} --out {out} --lang zul",
        "from morphlab.data.corpus.build import build_corpus\n"
        "build_corpus([Path('{input}')], Path('{out}'), lang='zul')",
    ),
    Feature(
        "fill with candidates",
        "words",
        (20, 2_000, 20_000),
        f"fill filler '{FRAME}' --candidates {{input}}",
        f"morphlab.load('filler').rank('{FRAME}', lines('{{input}}'))",
    ),
    Feature(
        "survey, trained filler",
        "frames",
        (1, 100, 1_000),
        "survey filler {input} --out {out}.xlsx",
        "morphlab.load('filler').fill_batch(lines('{input}'), 100)",
    ),
    Feature(
        "survey, whole words of XLM-R",
        "frames",
        (1, 10, 100),
        "survey xlmr {input} --out {out}.xlsx --pool 10",
        "from morphlab.api.fillers import open_filler\nopen_filler('xlmr').fill_batch(lines('{input}'), 10)",
    ),
    Feature(
        "report",
        "runs",
        (1, 27, 270),
        "report {input} --out {out}",
        "from morphlab.runs.report.reporting import build_report, write_report\n"
        "write_report(build_report([Path('{input}')], None), Path('{out}'), None)",
    ),
)


def prepare() -> None:
    """The filler's training is cut short, since its work does not depend on its weights."""
    cost(MORPHLAB, "run", "task=inflection", "lang=tur", "out=inflector")
    cost(MORPHLAB, "corpus", data_folder() / "zulu/text", "--out=corpus", "--lang=zul")
    cost(MORPHLAB, "run", "task=mlm", "data.path=corpus", "trainer.max_steps=20", "out=filler")
    Path(_made("forms", 1)).rename("one.tsv")


def measure(feature: Feature) -> list[dict]:
    rows = []
    for size, given in _inputs(feature).items():
        names = {"input": given, "out": f"out-{FEATURES.index(feature)}-{size}"}
        costs = {"command": cost(MORPHLAB, *shlex.split(feature.command.format(**names)))}
        if size <= feature.python_limit:
            names["out"] += "-python"
            costs["python"] = cost(sys.executable, "-c", PRELUDE + feature.python.format(**names))
        for interface, (seconds, megabytes, _) in costs.items():
            figures = {"cpu_seconds": round(seconds, 2), "peak_megabytes": round(megabytes)}
            about = {"feature": feature.name, "size": size, "unit": feature.unit, "interface": interface}
            rows.append(shown(about | figures))
    return rows


def _inputs(feature: Feature) -> dict[int, str]:
    if feature.unit != "cells":
        return {size: _made(feature.unit, size) for size in feature.sizes}
    inventory = Inventory.load(Path("inflector/model"), TASKS["inflection"])
    return {len(inventory.cells("", tags)): tags for tags in FILTERS}


def _made(kind: str, size: int) -> str:
    name = f"{kind}-{size}.txt"
    if not Path(name).exists():
        cost(sys.executable, Path(__file__).with_name("inputs.py"), kind, size, name, "inflector")
    return name


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        prepare()
        record("growth.csv", [row for feature in FEATURES for row in measure(feature)])
