"""The targets of conf/data: a user's own files, and published data sets that a YAML file describes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from morphlab.core.errors import UserError
from morphlab.core.files import sha256, sha256_json
from morphlab.core.kinds import kind
from morphlab.data.downloads import data_folder, fetch, read_checksums
from morphlab.data.morphology.formats.entries import Document
from morphlab.data.morphology.markers import LITERAL, Markers, Marks
from morphlab.data.morphology.reader import Cell, check_alphabet, read_cells, read_rows, rows_of, sound
from morphlab.data.morphology.rows import TASKS, Row, Splits, Task
from morphlab.data.morphology.splitting import hide_cells, hold_out, pair_forms, with_languages
from morphlab.data.tables import Origin, Rows

# A small table gives each training form several sources, up to about this many pairs in all.
ENOUGH_PAIRS = 10_000
MAX_SOURCES = 8


@kind("files", 2)
def files(
    task: str,
    seed: int,
    train: Origin | list[Origin] | None,
    dev: Origin | list[Origin] | None = None,
    test: Origin | list[Origin] | None = None,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    gap: Marks = None,
    none: Marks = None,
    variants: Marks = None,
) -> Splits:
    """Read a user's tables, one or a list for each split. A missing dev or test is made from `train`."""
    given = {"train": train, "dev": dev, "test": test}
    paths = {
        name: [*map(_origin, origins if isinstance(origins, list) else [origins])]
        for name, origins in given.items()
        if origins not in (None, [])
    }
    if not paths:
        raise UserError("data=files needs a table to train on: add data.train=FILE.")
    return _read(_task(task), seed, paths, columns, encoding, Markers.of(gap, none, variants))


def _origin(given: Origin) -> Path | Rows:
    return given if isinstance(given, Rows) else Path(str(given)).expanduser()


def _read(
    task: Task,
    seed: int,
    paths: Mapping[str, Sequence[Path | Rows]],
    columns: Sequence[str] | None,
    encoding: str | None,
    markers: Markers,
) -> Splits:
    cells: dict[str, list[Cell]] = {}
    rows: dict[str, list[Row]] = {}
    hashes = {}
    for name, origins in paths.items():
        for number, path in enumerate(origins, 1):
            if isinstance(path, Path) and not path.is_file():
                raise UserError(
                    f"There is no file {path}. Check data.{name}= and the folder that you are in."
                )
            own = list(sound(read_cells(Document(path, task, columns, encoding, name != "test"), markers)))
            if not (found := [row for cell in own for row in rows_of(cell, task, name != "test")]):
                raise UserError(f"{path} has no rows with forms. Check data.{name}=.")
            cells.setdefault(name, []).extend(own)
            rows.setdefault(name, []).extend(found)
            checksum = sha256(path) if isinstance(path, Path) else sha256_json(path.cells)
            hashes[name + f".{number}" * (number > 1)] = checksum
    for by_name in (cells, rows):  # a finished model is scored with no table to train on
        by_name.setdefault("train", [])
    check_alphabet(rows["train"])
    notes, whole = [], []
    missing = [name for name in ("dev", "test") if name not in rows]
    if task.name == "completion":  # its learners hide forms themselves, so one set of scores is enough
        missing = ["test"] * (len(missing) == 2)
    if missing and rows["train"]:
        parts, note = (hide_cells if task.name == "completion" else hold_out)(rows["train"], missing, seed)
        whole = rows["train"] if len(parts["train"]) < len(rows["train"]) else []
        rows |= parts
        notes.append(note)
    if task.name == "reinflection":
        notes += _pair(rows, seed)
        _pair(everything := {"train": whole}, seed)
        whole = everything["train"]
    absent = [cell.row for cell in cells["train"] if not cell.exists]
    gaps = [
        cell.row for cell in cells["train"] if task.name == "completion" and cell.exists and not cell.forms
    ]
    train, dev, test = (rows.get(name, []) for name in ("train", "dev", "test"))
    return Splits(train, dev, test, hashes, notes, whole=whole, absent=absent, gaps=gaps)


@kind("published", 2)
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
    completion: Mapping[str, Mapping[str, str]] | None = None,
    scored: str | None = None,
    also: Sequence[str] | str | None = None,
) -> Splits:
    """Read a data set from the data folder, downloading what is missing. The settings are in docs/data.md."""
    if also:
        read = partial(published, **locals())
        codes = dict.fromkeys(map(str, also if isinstance(also, list | tuple) else [also]))
        others = {code: read(lang=code, also=None) for code in codes if code != lang}
        return with_languages(read(also=None), others)
    _task(task)
    if sizes and size not in sizes:
        raise UserError(f"{name} has no size '{size}'. Choose data.size= from: {', '.join(sizes)}.")
    if task == "completion" and completion:
        paths, remote_folders = completion["paths"], completion.get("remote_folders")
    lang = str(lang)
    spelled = dict(languages) if isinstance(languages, Mapping) else {code: code for code in languages}
    words = {
        "lang": spelled.get(lang, lang),
        "task": (tasks or {}).get(task, task),
        "size": size,
        "scored": scored,
    }
    if "covered" in paths and scored not in ("dev", "test"):
        raise UserError(f"Choose data.scored=dev or test, and not {scored}.")
    relative = {split: pattern.format(**words) for split, pattern in paths.items()}
    local = {split: data_folder() / name / path for split, path in relative.items()}
    known = read_checksums(checksums) if checksums else {}
    if words["lang"] in spelled.values():
        base = url.format(commit=commit if isinstance(commit, str) else commit[lang], **words)
        for split, path in relative.items():
            folder = (remote_folders or {}).get(str(scored) if split == "uncovered" else split)
            parts = (base.rstrip("/"), folder, path)
            fetch(local[split], "/".join(filter(None, parts)), known.get(path))
    elif not re.fullmatch(r"[\w-]+", lang) or not all(path.is_file() for path in local.values()):
        raise UserError(
            f"{name} has no language '{lang}'. Choose lang= from: {', '.join(spelled)}. For another "
            f"language, put its files at {', '.join(map(str, local.values()))}, or use data=files."
        )
    if "covered" in paths:
        splits = _covered(local, columns, str(scored))
    else:
        origins = {split: [path] for split, path in local.items()}
        splits = replace(_read(_task(task), seed, origins, columns, None, LITERAL), official=True)
    if unchecked := [path for path in relative.values() if path not in known]:
        note = f"No checksum is on record for {', '.join(unchecked)} of {name}, so they were read unchecked."
        return replace(splits, notes=[*splits.notes, note])
    return splits


def _covered(paths: Mapping[str, Path], columns: Sequence[str] | None, scored: str) -> Splits:
    """Learn from whole paradigms and the known forms of `covered` ones. Their blanks are `uncovered`."""
    train, covered, uncovered = (
        list(read_rows(paths[name], TASKS["completion"], answers=False, columns=columns, markers=LITERAL))
        for name in ("train", "covered", "uncovered")
    )
    gaps = [answer for row, answer in zip(covered, uncovered, strict=True) if not row.form]
    known, hashes = (
        [row for row in train + covered if row.form],
        {name: sha256(p) for name, p in paths.items()},
    )
    return Splits(known, gaps * (scored == "dev"), gaps * (scored == "test"), hashes, official=True)


def _task(name: str) -> Task:
    if name not in TASKS:
        raise UserError(f"This data serves task={', '.join(TASKS)}, and not task={name}.")
    return TASKS[name]


def _pair(rows: dict[str, list[Row]], seed: int) -> list[str]:
    """Replace tables of paradigms by pairs. Training never draws on dev or test, so nothing leaks."""
    notes = []
    trained = [row for row in rows["train"] if row.lemma]
    sizes = Counter(row.lemma for row in trained or chain(*rows.values()))
    are_pairs = 2 * sum(size == 1 for size in sizes.values()) > sizes.total()
    for name, part in rows.items():
        if not part or part[0].source_form:
            continue
        if are_pairs:
            rows[name] = [row._replace(lemma="", source_form=row.lemma) for row in part]
            notes = [
                "Most rows have a first column of their own, so it is taken as the source, with no tags."
            ]
            continue
        sources = min(MAX_SOURCES, max(1, ENOUGH_PAIRS // len(part))) if name == "train" else 1
        rows[name], alone = pair_forms(part, trained, sources, seed)
        notes.append(f"Pairing each lemma's forms made {len(rows[name]):,} {name} rows.")
        if alone:
            notes[-1] += (
                f" For {alone:,} the lemma has no other form, so it is the source itself, with no tags."
            )
    return notes
