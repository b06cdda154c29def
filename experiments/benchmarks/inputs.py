"""`python inputs.py KIND SIZE PATH [RUN]`: an input of any size, as varied as real data."""

import json
import shutil
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from morphlab.data.downloads import data_folder

random = Random(0)


def forms() -> Iterator[str]:
    """Turkish clauses with syllables put before their verbs. Each pass over the data has new lemmas."""
    rows = [line.split("\t") for line in _lines("mrl2022/inf/tur.trn")]
    random.shuffle(rows)
    while True:
        start = "".join(random.choice(letters) for letters in ("bdgklmnst", "aeiou") * 2)
        for lemma, tags, clause in rows:
            before, stem, after = f" {clause}".rpartition(f" {lemma[:2]}")
            if stem:
                yield f"{start}{lemma}\t{tags}\t{before} {start}{stem[1:]}{after}"


def sentences() -> Iterator[str]:
    """Zulu words in random order, so that no sentence is a repeat."""
    lines = [line.split() for line in _lines("zulu/text/*.txt")]
    tokens = [word for line in lines for word in line]
    while True:
        yield " ".join(random.choices(tokens, k=len(random.choice(lines))))


def frames() -> Iterator[str]:
    for sentence in sentences():
        if 4 <= len(tokens := sentence.split()) <= 25 and "_" not in sentence:
            tokens[random.randrange(len(tokens))] = "___"
            yield " ".join(tokens)


def words() -> Iterator[str]:
    found = sorted({word for line in _lines("zulu/text/*.txt") for word in line.split() if word.isalpha()})
    return iter(random.sample(found, len(found)))


def copy_runs(run: Path, count: int, folder: Path) -> None:
    """Nine languages and three systems, with as many seeds as it takes, each with mistakes of its own."""
    metrics = json.loads((run / "metrics.json").read_bytes())
    for number in range(count):
        copy = shutil.copytree(
            run, folder / str(number), ignore=shutil.ignore_patterns("model", "checkpoints")
        )
        own = {"lang": f"l{number % 9}", "model": f"m{number // 9 % 3}", "seed": number // 27}
        (copy / "metrics.json").write_text(json.dumps(metrics | own))
        for path in (copy / "predictions/dev.tsv", copy / "predictions/test.tsv"):
            spoil(path, path)


def spoil(right: Path, spoilt: Path) -> None:
    """Make one answer in ten wrong."""
    rows = right.read_text("utf-8").splitlines()
    spoilt.write_text("".join(row + "x" * (random.random() < 0.1) + "\n" for row in rows), "utf-8")


def _lines(pattern: str) -> list[str]:
    return [
        line for path in sorted(data_folder().glob(pattern)) for line in path.read_text("utf-8").splitlines()
    ]


if __name__ == "__main__":
    kind, size, path = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    if kind == "runs":
        copy_runs(Path(sys.argv[4]), size, path)
    else:
        lines = {"forms": forms, "answers": forms, "sentences": sentences, "frames": frames, "words": words}[
            kind
        ]()
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in islice(lines, size))
        if kind == "answers":
            spoil(path, Path(f"{path}.guessed"))
