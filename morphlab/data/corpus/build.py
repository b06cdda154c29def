"""Building a corpus folder. The text passes through files on disk, a document at a time."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from morphlab.core.errors import UserError
from morphlab.core.extras import require
from morphlab.core.files import atomic
from morphlab.data.corpus import store
from morphlab.data.corpus.communications import require_concrete, write_communications
from morphlab.data.corpus.destination import check_nothing_lost, check_replaceable, claimed
from morphlab.data.corpus.holdout import choose_validation
from morphlab.data.corpus.language import UNDETERMINED, LanguageFilter, choose_filter
from morphlab.data.corpus.markup import strip_markup
from morphlab.data.corpus.repeats import Repeats
from morphlab.data.corpus.store import SPLITS, Corpus, Document, Size, Source, Split
from morphlab.data.corpus.texts import HOLE
from morphlab.data.corpus.walk import read_sources

log = logging.getLogger(__name__)

MARKUP, LANGUAGE, REPEATS = REASONS = "markup", "other language", "repeats"
SAMPLE_LINES = 10_000
SAMPLE_CHARACTERS = 500


def build_corpus(
    sources: Sequence[Path],
    out: Path,
    lang: str | None = None,
    clean: bool = True,
    concrete: bool = False,
    replace: bool = False,
) -> Corpus:
    """Build a corpus from files, folders, archives and other corpora.

    If `out` is among the sources, the others are added to it. `replace` lets a build discard the text that
    `out` holds, and `concrete` also writes the corpus as Communications.
    """
    with claimed(out):
        others = [
            path for path in sources if not (path.exists() and path.resolve().is_relative_to(out.resolve()))
        ]
        base = Corpus.open(out) if len(others) < len(sources) else None
        corpora = [base] if base else [Corpus.open(path) for path in others if store.read_manifest(path)]
        if lang is None and len(languages := {corpus.lang for corpus in corpora} - {UNDETERMINED}) == 1:
            [lang] = languages
        concrete = concrete or bool(base and store.concrete_file(out, "train").exists())
        documents = read_sources(others, out, taken=[source.name for source in base.sources] if base else [])
        return _build(documents, out, lang, clean, concrete, replace, base)


def build_from_documents(
    documents: Iterable[Document],
    out: Path,
    lang: str | None = None,
    clean: bool = True,
    replace: bool = False,
) -> Corpus:
    """Build a corpus from documents, as `build_corpus` does from files."""
    with claimed(out):
        return _build((("text", document) for document in documents), out, lang, clean, False, replace)


def _build(
    documents: Iterable[tuple[str, Document]],
    out: Path,
    lang: str | None,
    clean: bool,
    concrete: bool,
    replace: bool,
    base: Corpus | None = None,
) -> Corpus:
    """Write the corpus of `base`, whose lines all stay as they are, and the documents."""
    if concrete:
        require_concrete()
    if identify := clean or lang is None:
        require("pycld2", "Telling a text's language, which --no-clean with --lang leaves out,")
    with atomic(out.resolve()) as folder:
        folder.mkdir()
        with TemporaryDirectory(dir=folder) as scratch:
            text, filtered = Path(scratch, "read"), Path(scratch, "filtered")

            def everything() -> Iterator[Document]:
                return chain(base.all_documents() if base else [], store.read_documents(text))

            sources = _recount(base) if base else {}
            _write(text, _tidy(documents, sources, clean))
            total = _total(sources)
            if not (base or replace) and store.read_manifest(out):
                check_nothing_lost(out, store.read_documents(text), Path(scratch, "held"))
            language = choose_filter(_sample(everything(), total) if identify else [], lang)
            if clean:
                _announce(language, is_guess=lang is None)
                with closing(Repeats(Path(scratch, "seen"))) as repeats:
                    for line in chain(*map(base.lines, SPLITS)) if base else []:
                        repeats.is_new(line)
                    _write(filtered, _filter(store.read_documents(text), sources, language, repeats))
                filtered.replace(text)
            trained = sum(1 for _ in base.lines("train")) if base else 0
            sizes = _split(everything, _total(sources), trained, folder)
        cleaned = clean and (base is None or base.cleaned)
        store.write_manifest(folder, language.lang, cleaned, sources.values(), sizes)
        if concrete:
            for split in SPLITS:
                write_communications(Corpus.open(folder).documents(split), store.concrete_file(folder, split))
        check_replaceable(out)
    return Corpus.open(out)


def _recount(corpus: Corpus) -> dict[str, Source]:
    """The corpus's table, with what was kept counted from its files, which a user may have edited."""
    sources = {s.name: Source(0, 0, s.name, s.format, s.read, s.removed) for s in corpus.sources}
    for document in corpus.all_documents():
        source = sources.setdefault(document.source, Source(name=document.source, format="corpus"))
        for line in document.lines:
            source.add(line)
    return sources


def _write(path: Path, documents: Iterable[Document]) -> None:
    with store.writing(path) as write:
        for document in documents:
            write(document)


def _total(sources: dict[str, Source]) -> int:
    if total := sum(source.sentences for source in sources.values()):
        return total
    if any(source.read.sentences for source in sources.values()):
        raise UserError("Cleaning removed every line. Check the sources and --lang, or pass --no-clean.")
    raise UserError("The sources hold no text. Give text files, or folders or archives of them.")


def _tidy(
    documents: Iterable[tuple[str, Document]], sources: dict[str, Source], clean: bool
) -> Iterator[Document]:
    """Yield the documents without blank lines and markup, and count them into `sources`."""
    for format, document in documents:
        source = sources.get(document.source)
        if source is None:
            source = sources[document.source] = Source(name=document.source, format=format)
        elif format != source.format:
            source.format = "mixed"
        kept = []
        for words in filter(None, map(str.split, document.lines)):
            line = " ".join(words)
            source.read.add(line)
            source.add(line)
            if format == "MediaWiki" and HOLE in line:
                _remove(source, MARKUP, line)
                continue
            if clean and (stripped := strip_markup(line)) != line:
                _remove(source, MARKUP, line, left=stripped)
                line = stripped
            if line:
                kept.append(line)
        yield from store.parts(document.id, document.source, kept)


def _filter(
    documents: Iterable[Document], sources: dict[str, Source], language: LanguageFilter, repeats: Repeats
) -> Iterator[Document]:
    for document in documents:
        kept = []
        for line in document.lines:
            if not repeats.is_new(line):
                _remove(sources[document.source], REPEATS, line)
            elif language.is_foreign(line):
                _remove(sources[document.source], LANGUAGE, line)
            else:
                kept.append(line)
        yield document.with_lines(kept)


def _remove(source: Source, reason: str, line: str, left: str = "") -> None:
    """Count the line as removed, apart from what is `left` of it."""
    sentences, words = int(not left), len(line.split()) - len(left.split())
    if not (sentences or words):
        return
    removed = source.removed.setdefault(reason, Size())
    removed.sentences += sentences
    removed.words += words
    source.sentences -= sentences
    source.words -= words


def _sample(documents: Iterable[Document], total: int) -> list[str]:
    chance = random.Random(0)
    lines = (line for document in documents for line in document.lines)
    return [line[:SAMPLE_CHARACTERS] for line in lines if chance.random() * total < SAMPLE_LINES]


def _announce(language: LanguageFilter, is_guess: bool) -> None:
    if language.own and is_guess:
        log.warning(
            "The text looks like %s, so lines in other languages are removed. If it is not, give --lang.",
            language.lang,
        )
    elif language.own:
        log.info("Removing repeats, and lines in other languages than %s.", language.lang)
    elif language.lang == UNDETERMINED:
        log.warning("No main language was recognised, so every language is kept. Name yours with --lang.")
    else:
        log.warning("The identifier recognises no text as %s, so every language is kept.", language.lang)


def _split(
    read: Callable[[], Iterable[Document]], total: int, trained: int, folder: Path
) -> dict[Split, Size]:
    held_out = choose_validation(read, total, trained)
    if not held_out:
        log.warning("No line could be held out for validation without a leak. Add more varied text.")
    sizes = {split: Size() for split in SPLITS}
    positions = count()
    with ExitStack() as files:
        write = {
            split: files.enter_context(store.writing(store.split_file(folder, split))) for split in SPLITS
        }
        for document in read():
            shares: dict[Split, list[str]] = {}
            for line in document.lines:
                split: Split = "validation" if next(positions) in held_out else "train"
                shares.setdefault(split, []).append(line)
                sizes[split].add(line)
            for split, lines in shares.items():
                write[split](document.with_lines(lines))
    return sizes
