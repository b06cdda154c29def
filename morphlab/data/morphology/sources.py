"""The targets of conf/data: a user's own files, and published data sets that a YAML file describes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.core.files import sha256, sha256_json
from morphlab.core.kinds import kind
from morphlab.data.downloads import data_folder, fetch, read_checksums
from morphlab.data.morphology.reader import read_rows
from morphlab.data.morphology.rows import TASKS, Row, Splits, Task
from morphlab.data.morphology.splitting import hold_out, pair_forms
from morphlab.data.tables import Origin, Rows

# A small table gives each training form several sources, up to about this many pairs in all.
ENOUGH_PAIRS = 10_000
MAX_SOURCES = 8


@kind("files")
def files(
    task: str,
    seed: int,
    train: Origin | None,
    dev: Path | str | None = None,
    test: Path | str | None = None,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Splits:
    """Read a user's tables. A missing dev or test file is made from the training file's lemmas."""
    job = _task(task)
    if train is None:
        raise UserError("data=files needs a table to train on: add data.train=FILE.")
    given = {"train": train, "dev": dev, "test": test}
    paths = {
        name: path if isinstance(path, Rows) else Path(str(path)).expanduser()
        for name, path in given.items()
        if path is not None
    }
    rows: dict[str, list[Row]] = {}
    for name, path in paths.items():
        if isinstance(path, Path) and not path.is_file():
            raise UserError(f"There is no file {path}. Check data.{name}= and the folder that you are in.")
        answers = name != "test"
        rows[name] = list(
            read_rows(path, job, answers=answers, columns=columns, encoding=encoding, paradigms=True)
        )
        if not rows[name]:
            raise UserError(f"{path} has no rows. Check data.{name}=.")
    notes, held_back = [], []
    if missing := [name for name in given if name not in rows]:
        parts, note = hold_out(rows["train"], missing, seed)
        rows |= parts
        notes.append(note)
        held_back = [row for name in missing for row in parts[name]]
    if task == "reinflection":
        notes += _pair(rows, seed)
    notes += _overlaps(rows, job)
    hashes = {
        name: sha256(path) if isinstance(path, Path) else sha256_json(path.cells)
        for name, path in paths.items()
    }
    return Splits(rows["train"], rows["dev"], rows["test"], hashes, notes, held_back=held_back)


@kind("published")
def published(
    task: str,
    lang: str,
    seed: int,
    name: str,
    url: str,
    commit: str | Mapping[str, str],
    languages: Sequence[str] | Mapping[str, str],
    paths: Mapping[str, str],
    checksums: str | None = None,
    remote_folders: Mapping[str, str] | None = None,
    tasks: Mapping[str, str] | None = None,
    size: str | None = None,
    sizes: Sequence[str] = (),
    columns: Sequence[str] | None = None,
) -> Splits:
    """Read a data set from the data folder, downloading what is missing. The settings are in docs/data.md."""
    _task(task)
    if sizes and size not in sizes:
        raise UserError(f"{name} has no size '{size}'. Choose data.size= from: {', '.join(sizes)}.")
    lang = str(lang)
    spelled = dict(languages) if isinstance(languages, Mapping) else {code: code for code in languages}
    words = {"lang": spelled.get(lang, lang), "task": (tasks or {}).get(task, task), "size": size}
    relative = {split: pattern.format(**words) for split, pattern in paths.items()}
    local = {split: data_folder() / name / path for split, path in relative.items()}
    known = read_checksums(checksums) if checksums else {}
    if words["lang"] in spelled.values():
        base = url.format(commit=commit if isinstance(commit, str) else commit[lang], **words)
        for split, path in relative.items():
            parts = (base.rstrip("/"), (remote_folders or {}).get(split), path)
            fetch(local[split], "/".join(filter(None, parts)), known.get(path))
    elif not re.fullmatch(r"[\w-]+", lang) or not all(path.is_file() for path in local.values()):
        raise UserError(
            f"{name} has no language '{lang}'. Choose lang= from: {', '.join(spelled)}. For another "
            f"language, put its files at {', '.join(map(str, local.values()))}, or use data=files."
        )
    splits = files(task, seed, local["train"], local.get("dev"), local.get("test"), columns)
    if unchecked := [path for path in relative.values() if path not in known]:
        note = f"No checksum is on record for {', '.join(unchecked)} of {name}, so they were read unchecked."
        return replace(splits, notes=[*splits.notes, note])
    return splits


def _task(name: str) -> Task:
    if name not in TASKS:
        raise UserError(f"This data serves task={', '.join(TASKS)}, and not task={name}.")
    return TASKS[name]


def _pair(rows: dict[str, list[Row]], seed: int) -> list[str]:
    """Replace tables of paradigms by pairs. Training never draws on dev or test, so nothing leaks."""
    notes = []
    trained = [row for row in rows["train"] if row.lemma]
    for name, part in rows.items():
        if not part or part[0].source_form:
            continue
        sources = min(MAX_SOURCES, max(1, ENOUGH_PAIRS // len(part))) if name == "train" else 1
        rows[name], alone = pair_forms(part, trained, sources, seed)
        notes.append(f"Pairing each lemma's forms made {len(rows[name]):,} {name} rows.")
        if alone:
            notes[-1] += (
                f" {len(alone):,} were left out because their lemma has no other form, "
                f"such as {alone[0].lemma} {alone[0].tags}."
            )
    if not rows["train"]:
        raise UserError("Reinflection pairs a lemma's forms, and no lemma has two. Try task=inflection.")
    return notes


def _overlaps(rows: dict[str, list[Row]], task: Task) -> list[str]:
    seen = {(task.question(row), task.answer(row)) for row in rows["train"]}
    counts = {
        name: sum((task.question(row), task.answer(row)) in seen for row in rows[name])
        for name in ("dev", "test")
    }
    return [
        f"{count:,} of the {len(rows[name]):,} {name} rows are also training rows, which flatters the scores."
        for name, count in counts.items()
        if count
    ]
