"""`make bench-completion`: `complete`, `check` and `ask`, written to experiments/results/completion.csv.

The argument is a folder of runs. Those of `experiment=completion` that it holds are not trained again.
"""

import csv
import sys
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from comparison import record, shown
from processes import MORPHLAB, cost

import morphlab
from morphlab.data.downloads import data_folder
from morphlab.data.morphology.rows import Row

LANGUAGES = {"deu": "german", "fin": "finnish", "heb": "hebrew", "isl": "icelandic"}
LANGUAGES |= {"kat": "georgian", "lat": "latin", "nav": "navajo", "rus": "russian"}
FIELD = data_folder() / "field"
HEADER = ("lemma", "tags", "form")

type Forms = dict[tuple[str, str], str]


def figure(measure: str, on: str, value: float) -> dict:
    return shown({"measure": measure, "on": on, "value": round(value, 2)})


def lines(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def paradigms(language: str) -> Forms:
    """The 100 whole paradigms of a language's larger training file and its test file."""
    files = (
        data_folder() / f"conll2017/task2/{language}-{name}" for name in ("train-medium", "uncovered-test")
    )
    return {(lemma, tags): form for path in files for lemma, form, tags in lines(path)}


def table(forms: Forms) -> list[tuple[str, ...]]:
    return [HEADER, *((*cell, form) for cell, form in forms.items())]


def trust(on: str, answers: list[list[tuple[bool, float]]]) -> list[dict]:
    """`answers` has, for each table, whether each guess was right and its confidence."""
    sure = [[right for right, confidence in own if confidence >= 0.9] for own in answers]
    unmarked = fmean(len(some) / len(own) for some, own in zip(sure, answers, strict=True))
    return [
        figure("% right", on, 100 * fmean(fmean(right for right, _ in own) for own in answers)),
        figure("% not doubtful", on, 100 * unmarked),
        figure("% right of those", on, 100 * fmean(map(fmean, filter(None, sure)))),
    ]


def chatino() -> list[dict]:
    gold, rows = {(lemma, tags): form for lemma, tags, form in lines(FIELD / "chatino-gaps.gold.tsv")[1:]}, []
    for model in ("analogy", "ensemble"):
        cells = morphlab.complete(FIELD / "chatino-gaps.tsv", quick=model == "analogy")
        guesses = [(cell.form == gold[cell[:2]], cell.confidence) for cell in cells if cell[:2] in gold]
        rows += trust(f"Chatino gaps, {model}", [guesses])
    planted = {(lemma, tags) for lemma, tags, *_ in lines(FIELD / "chatino-gaps.slips.tsv")[1:]}
    reports = morphlab.check(FIELD / "chatino-gaps.tsv")[: 2 * len(planted)]
    found = planted & {(report.lemma, report.tags) for report in reports}
    return [
        *rows,
        figure("% of slips among twice as many reports", "Chatino gaps", 100 * len(found) / len(planted)),
    ]


def confidence(runs: str) -> list[dict]:
    rows = []
    for size in ("low", "medium"):
        answers = {}
        for done in morphlab.run(
            "experiment=completion", "model=ensemble", f"data.size={size}", f"runs={runs}"
        ):
            gold = [Row(*row) for row in lines(done.path / "predictions/test.gold.tsv")]
            pairs = zip(gold, morphlab.load(done.path).predict(gold, guess=True), strict=True)
            answers[done.metrics["lang"]] = [
                (best.answer == row.form, best.probability) for row, (best,) in pairs
            ]
        rows += trust(f"52 languages, {size}, ensemble", list(answers.values()))
        rows += trust(f"8 languages, {size}, ensemble", [answers[code] for code in LANGUAGES])
    return rows


def mistype(form: str, letters: str, random: Random) -> str:
    """Drop, change, add or swap a letter."""
    at, letter = random.randrange(len(form)), random.choice(letters)
    middle = random.choice(["", letter, letter + form[at], form[at + 1 : at + 2] + form[at]])
    swapped = len(middle) == 2 and middle[0] != letter
    typed = (form[:at] + middle + form[at + 1 + swapped :]).strip()
    return typed if typed not in ("", form) and "  " not in typed else mistype(form, letters, random)


def slips() -> list[dict]:
    found, mended = [], []
    for language in LANGUAGES.values():
        forms, random = paradigms(language), Random(language)
        letters = "".join(filter(str.isalpha, "".join(forms.values())))
        planted = {
            cell: mistype(forms[cell], letters, random) for cell in random.sample([*forms], len(forms) // 50)
        }
        reports = morphlab.check(table(forms | planted))[: 2 * len(planted)]
        suggested = {(report.lemma, report.tags): report.suggestion for report in reports}
        found.append(fmean(cell in suggested for cell in planted))
        mended.append(fmean(suggested.get(cell) == forms[cell] for cell in planted))
    return [
        figure("% of slips among twice as many reports", "8 languages", 100 * fmean(found)),
        figure("% of slips with the right correction", "8 languages", 100 * fmean(mended)),
    ]


def mistakes(forms: Forms, gaps: set[tuple[str, str]]) -> int:
    cells = morphlab.complete(table(forms | dict.fromkeys(gaps, "")), quick=True)
    return sum(cell.form != forms[cell[:2]] for cell in cells if cell[:2] in gaps)


def questions() -> list[dict]:
    chosen = at_random = 0.0
    for language in LANGUAGES.values():
        forms, random = paradigms(language), Random(language)
        hidden = random.sample([*forms], len(forms) // 2)
        gaps, before = set(hidden), mistakes(forms, set(hidden))
        for _ in range(4):  # a question about a cell that the language lacks is wasted, and then marked
            asked = {one[:2] for one in morphlab.ask(table(forms | dict.fromkeys(gaps, "")), 25)}
            gaps -= asked
            forms = dict.fromkeys(asked, "-") | forms
        chosen += before - mistakes(forms, gaps)
        forms = paradigms(language)
        at_random += before - fmean(
            mistakes(forms, set(random.sample(hidden, len(hidden) - 100))) for _ in range(3)
        )
    return [figure("cells mended by 100 questions, over random ones", "8 languages", chosen / at_random)]


def write_grid(path: Path, lemmas: int, cells: int) -> None:
    """French verbs with half their forms blank. More lemmas get new beginnings, and more cells a negation."""
    with (FIELD / "french-grid.csv").open(encoding="utf-8") as file:
        (_, _, *labels), *verbs = csv.reader(file)
    random, rows = Random(0), [["lemma", *[*labels, *(f"{label}.neg" for label in labels)][:cells]]]
    for number in range(lemmas):
        lemma, _, *forms = verbs[number % len(verbs)]
        start = "".join(random.choice(kind) for kind in ("ptkmlsv", "aiuo") * 2) * (number >= len(verbs))
        forms = [
            form if "#" in form else shape.format(start + form)
            for shape in ("{}", "nə {} pa")
            for form in forms
        ]
        rows.append([start + lemma, *(form * (random.random() < 0.5) for form in forms[:cells])])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def speed() -> list[dict]:
    rows = []
    with TemporaryDirectory() as folder:
        for lemmas, cells in ((200, 50), (2000, 100)):
            write_grid(path := Path(folder) / "grid.csv", lemmas, cells)
            for command in ("complete --quick", "check", "ask"):
                seconds, megabytes, _ = cost(MORPHLAB, *command.split(), path)
                rows += [
                    figure(f"{command}, {unit}", f"{lemmas} by {cells}", value)
                    for unit, value in (("s", seconds), ("MB", megabytes))
                ]
    return rows


if __name__ == "__main__":
    record("completion.csv", speed() + chatino() + slips() + questions() + confidence(sys.argv[1]))
