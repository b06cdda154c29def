"""`morphlab corpus`: build a training corpus and print its table."""

from pathlib import Path
from typing import Annotated

import typer

from morphlab.data.corpus.store import Corpus, Size


def corpus(
    sources: Annotated[
        list[Path], typer.Argument(help="Text files, folders or archives.", metavar="SOURCE...")
    ],
    out: Annotated[Path, typer.Option(help="The corpus folder: new, empty, or a corpus to replace.")],
    lang: Annotated[
        str | None, typer.Option(help="The language's code, such as zul.", show_default="the main language")
    ] = None,
    clean: Annotated[bool, typer.Option(help="Remove repeats, markup and other languages.")] = True,
    concrete: Annotated[bool, typer.Option("--concrete", help="Also write Concrete Communications.")] = False,
) -> None:
    """Build a training corpus from plain text, Leipzig, NCHLT, Ukwabelana, MediaWiki, LTF or Concrete."""
    from morphlab.data.corpus.build import REASONS, build_corpus

    built = build_corpus(sources, out, lang, clean, concrete)
    print(_table(built, REASONS if clean else ()))
    print(f"\nLanguage: {built.lang}")
    for split, size in built.sizes.items():
        print(f"{split.capitalize()}: {size.sentences:,} sentences, {size.words:,} words")


def _table(built: Corpus, reasons: tuple[str, ...]) -> str:
    """Two Markdown tables: what was read and kept of each source, and what was removed and why."""
    from tabulate import tabulate

    def render(headers: list[str], rows: list[list[Size]]) -> str:
        counts = [[count for size in row for count in (size.sentences, size.words)] for row in rows]
        counts.append([sum(column) for column in zip(*counts, strict=True)])
        names = [*(source.name for source in built.sources), "Total"]
        cells = [[name, *(f"{count:,}" for count in row)] for name, row in zip(names, counts, strict=True)]
        return tabulate(
            cells, headers, "pipe", disable_numparse=True, colalign=["left"] + ["right"] * len(counts[0])
        )

    sizes = render(
        ["Source", "Sentences", "Words", "Sentences kept", "Words kept"],
        [[source.read, source] for source in built.sources],
    )
    if not reasons:
        return sizes
    removed = render(
        ["Removed from", *(header for why in reasons for header in (why.capitalize(), "(words)"))],
        [[source.removed.get(why, Size()) for why in reasons] for source in built.sources],
    )
    return f"{sizes}\n\n{removed}"
