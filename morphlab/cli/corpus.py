"""`morphlab corpus`: build a training corpus and print its table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from morphlab.data.corpus.store import Corpus, Size

WIDTH = 80


def corpus(
    sources: Annotated[
        list[Path], typer.Argument(help="Text files, folders, archives or corpora.", metavar="SOURCE...")
    ],
    out: Annotated[Path, typer.Option(help="The corpus folder. Give it as a source too, to add to it.")],
    lang: Annotated[
        str | None, typer.Option(help="The language's code, such as zul.", show_default="the main language")
    ] = None,
    clean: Annotated[bool, typer.Option(help="Remove repeats, markup and other languages.")] = True,
    concrete: Annotated[bool, typer.Option("--concrete", help="Also write Concrete Communications.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Discard the text that --out holds.")] = False,
) -> None:
    """Build a training corpus from plain text, published corpora, wikis, treebanks or field files."""
    from morphlab.data.corpus.build import REASONS, build_corpus

    built = build_corpus(sources, out, lang, clean, concrete, replace)
    print(_kept(built))
    if any(source.removed for source in built.sources):
        print(f"\n{_removed(built, REASONS)}")
    print(f"\nLanguage: {built.lang}")
    for split, size in built.sizes.items():
        print(f"{split.capitalize()}: {_counted(size.sentences, 'sentence')}, {_counted(size.words, 'word')}")


def _kept(built: Corpus) -> str:
    """The table of what was read and kept of each source."""
    rows = [[source.name, *_counts([source.read]), *_counts([source])] for source in built.sources]
    total = ["Total", *_counts([source.read for source in built.sources]), *_counts(built.sources)]
    return _table(["Source", "Sentences", "Words", "Kept", "Words kept"], [*rows, total], labels=1)


def _removed(built: Corpus, reasons: Sequence[str]) -> str:
    """The table of what was removed from each source, a row for each reason."""
    found = [(s.name, why, s.removed[why]) for s in built.sources for why in reasons if why in s.removed]
    rows = [[name, why, *_counts([size])] for name, why, size in found]
    for reason in reasons:
        if sizes := [size for _, why, size in found if why == reason]:
            rows.append(["Total", reason, *_counts(sizes)])
    return _table(["Removed from", "Reason", "Sentences", "Words"], rows, labels=2)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _counts(sizes: Sequence[Size]) -> list[str]:
    return [f"{sum(size.sentences for size in sizes):,}", f"{sum(size.words for size in sizes):,}"]


def _table(headers: list[str], rows: list[list[str]], labels: int) -> str:
    """A Markdown table that fits `WIDTH`: the names in its first column lose their middles if need be."""
    from tabulate import tabulate

    def render(cells: list[list[str]]) -> str:
        alignment = ["left"] * labels + ["right"] * (len(headers) - labels)
        return tabulate(cells, headers, "pipe", disable_numparse=True, colalign=alignment)

    rule = render(rows).splitlines()[1]
    room = rule.index("|", 1) - len("|  ") + WIDTH - len(rule)
    return render([[_shorten(name, room), *rest] for name, *rest in rows])


def _shorten(name: str, room: int) -> str:
    return name if len(name) <= room else f"{name[: (room - 1) // 2]}…{name[-(room // 2) :]}"
