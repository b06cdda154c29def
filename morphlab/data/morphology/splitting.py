"""Deciding which rows train and which are scored, and pairing a lemma's forms for reinflection."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from morphlab.core.errors import UserError
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.rows import Row, Splits

HELD_OUT_SHARE = 0.1


def hold_out(rows: list[Row], names: Sequence[str], seed: int) -> tuple[dict[str, list[Row]], str]:
    """Divide rows into `train` and the named splits, which share no lemma, and say how it was done.

    Training keeps at least two lemmas and half of the rows, so a tiny file leaves splits empty.
    """
    has_lemmas = all(row.lemma for row in rows)
    keys = [normalize(row.lemma) for row in rows] if has_lemmas else _linked_forms(rows)
    sizes: dict[str, int] = defaultdict(int)
    for key in keys:
        sizes[key] += 1
    shuffled = random.Random(seed).sample(sorted(sizes), len(sizes))
    wanted = [name for name in reversed(names) for _ in range(max(1, round(HELD_OUT_SHARE * len(sizes))))]
    split_of: dict[str, str] = {}
    spare = len(rows) // 2
    for key in shuffled:
        if len(split_of) < min(len(wanted), len(sizes) - 2) and sizes[key] <= spare:
            split_of[key] = wanted[len(split_of)]
            spare -= sizes[key]
    splits: dict[str, list[Row]] = {name: [] for name in ("train", *names)}
    for key, row in zip(keys, rows, strict=True):
        splits[split_of.get(key, "train")].append(row)

    unit = "lemma" if has_lemmas else "shared forms (there are no lemmas)"
    counts = ", ".join(f"{name} {len(part):,}" for name, part in splits.items())
    note = f"With no {' or '.join(names)} file, the rows were split by {unit} with seed {seed}: {counts}."
    if empty := [name for name in names if not splits[name]]:
        note += f" There is too little to hold out, so there are no {' or '.join(empty)} scores."
    return splits, note


def hide_cells(rows: list[Row], names: Sequence[str], seed: int) -> tuple[dict[str, list[Row]], str]:
    """Divide rows as `hold_out` does, but by cell: every lemma keeps a form to be completed from."""
    cells = list(dict.fromkeys((row.lemma, row.tags) for row in rows))
    left, split_of = Counter(lemma for lemma, _ in cells), dict[tuple[str, str], str]()
    wanted = [name for name in reversed(names) for _ in range(max(1, round(HELD_OUT_SHARE * len(cells))))]
    for lemma, tags in random.Random(seed).sample(cells, len(cells)):
        if len(split_of) < len(wanted) and left[lemma] > 1:
            split_of[lemma, tags] = wanted[len(split_of)]
            left[lemma] -= 1
    splits: dict[str, list[Row]] = {name: [] for name in ("train", *names)}
    for row in rows:
        splits[split_of.get((row.lemma, row.tags), "train")].append(row)
    counts = ", ".join(f"{name} {len(part):,}" for name, part in splits.items())
    return splits, f"With no {' or '.join(names)} file, cells were hidden with seed {seed}: {counts}."


def reveal(splits: Splits, count: int) -> Splits:
    """Move `count` cells of each dev and test lemma into training. Every lemma keeps one to be scored on.

    The lemma alone decides the draw, so all seeds and systems are scored on the same rows.
    """
    known: list[Row] = []
    scored = {}
    for name, rows in ("dev", splits.dev), ("test", splits.test):
        if not all(row.lemma for row in rows if row.form):
            raise UserError("data.known needs rows that name their lemmas. Choose task=completion.")
        paradigms: dict[str, set[str]] = defaultdict(set)
        for row in filter(lambda row: row.form and row.lemma, rows):
            paradigms[row.lemma].add(row.tags)
        drawn = {
            (lemma, tags)
            for lemma, cells in paradigms.items()
            for tags in random.Random(lemma).sample(sorted(cells), min(count, len(cells) - 1))
        }
        known += [row for row in rows if row.form and (row.lemma, row.tags) in drawn]
        scored[name] = [row for row in rows if (row.lemma, row.tags) not in drawn]
    return replace(
        splits,
        train=splits.train + known,
        dev=scored["dev"],
        test=scored["test"],
        whole=splits.whole and splits.whole + sorted(set(known) - set(splits.whole)),
    )


def with_languages(splits: Splits, others: Mapping[str, Splits]) -> Splits:
    """Add other languages' training rows, each with its language's tag. Dev and test stay as they are."""
    added = [row.in_language(lang) for lang, other in others.items() for row in other.train]
    hashes = {f"{lang}.{name}": x for lang, other in others.items() for name, x in other.hashes.items()}
    return replace(
        splits,
        train=splits.train + added,
        whole=splits.whole and splits.whole + added,
        hashes=splits.hashes | hashes,
        notes=[*splits.notes, *(note for other in others.values() for note in other.notes)],
    )


def pair_forms(rows: list[Row], known: list[Row], sources: int, seed: int) -> tuple[list[Row], int]:
    """Make each row the target of up to `sources` other forms of its lemma, from itself or from `known`.

    Returns the pairs, in the order of the rows, and how many rows had only their lemma for a source.
    """
    paradigms: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in (*rows, *known):
        if row.form:
            paradigms[normalize(row.lemma)].setdefault(row.tags.rstrip(";"), row)
    cells = {lemma: list(paradigm.values()) for lemma, paradigm in paradigms.items()}
    chance = random.Random(seed)
    pairs, alone = [], 0
    for row in rows:
        paradigm = cells.get(normalize(row.lemma), [])
        drawn = chance.sample(paradigm, min(sources + 1, len(paradigm)))
        others = [other for other in drawn if other.tags.rstrip(";") != row.tags.rstrip(";")][:sources]
        pairs += [row._replace(source_tags=other.tags, source_form=other.form) for other in others]
        if not others:
            pairs.append(row._replace(source_form=row.lemma))
            alone += 1
    return pairs, alone


def _linked_forms(rows: list[Row]) -> list[str]:
    """A key that is the same for rows which a chain of shared forms links: the nearest thing to a lemma."""
    parents: dict[str, str] = {}

    def root(form: str) -> str:
        form = normalize(form)
        while (parent := parents.setdefault(form, form)) != form:
            parents[form] = parents[parent]
            form = parents[form]
        return form

    for row in rows:
        parents[root(row.form)] = root(row.source_form)
    return [root(row.form) for row in rows]
