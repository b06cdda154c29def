"""Building a corpus folder. The text passes through files on disk, a document at a time."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from morphlab.core.errors import UserError
from morphlab.core.extras import require
from morphlab.core.files import atomic
from morphlab.data.corpus import store
from morphlab.data.corpus.communications import require_concrete, write_communications
from morphlab.data.corpus.holdout import choose_validation
from morphlab.data.corpus.language import UNDETERMINED, LanguageFilter, choose_filter
from morphlab.data.corpus.markup import strip_markup
from morphlab.data.corpus.repeats import Repeats
from morphlab.data.corpus.store import SPLITS, Corpus, Document, Size, Source, Split
from morphlab.data.corpus.walk import read_sources

log = logging.getLogger(__name__)

MARKUP, LANGUAGE, REPEATS = REASONS = "markup", "other language", "repeats"
SAMPLE_LINES = 10_000
SAMPLE_CHARACTERS = 500


def build_corpus(
    sources: Sequence[Path], out: Path, lang: str | None = None, clean: bool = True, concrete: bool = False
) -> Corpus:
    """Build a corpus from files, folders and archives. `concrete` also writes it as Communications."""
    return _build(read_sources(sources, out), out, lang, clean, concrete)


def build_from_documents(
    documents: Iterable[Document], out: Path, lang: str | None = None, clean: bool = True
) -> Corpus:
    return _build((("text", document) for document in documents), out, lang, clean, concrete=False)


def _build(
    documents: Iterable[tuple[str, Document]], out: Path, lang: str | None, clean: bool, concrete: bool
) -> Corpus:
    _check_replaceable(out)
    if concrete:
        require_concrete()
    if identify := clean or lang is None:
        require("pycld2", "Telling a text's language, which --no-clean with --lang leaves out,")
    with atomic(out.resolve()) as folder:
        folder.mkdir()
        with TemporaryDirectory(dir=folder) as scratch:
            text, filtered = Path(scratch, "read"), Path(scratch, "filtered")
            sources: dict[str, Source] = {}
            _write(text, _tidy(documents, sources, clean))
            language = choose_filter(_sample(text, _total(sources)) if identify else [], lang)
            if clean:
                _announce(language)
                with closing(Repeats(Path(scratch, "seen"))) as repeats:
                    _write(filtered, _filter(store.read_documents(text), sources, language, repeats))
                filtered.replace(text)
            sizes = _split(text, _total(sources), folder)
        store.write_manifest(folder, language.lang, clean, sources.values(), sizes)
        if concrete:
            for split in SPLITS:
                write_communications(Corpus.open(folder).documents(split), store.concrete_file(folder, split))
        _check_replaceable(out)
    return Corpus.open(out)


def _check_replaceable(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if store.read_manifest(out) is None:
        raise UserError(f"{out} exists and is not a corpus. Give --out a new or empty folder.")
    own = {name(out, split) for split in SPLITS for name in (store.split_file, store.concrete_file)}
    own |= {out / store.MANIFEST, out / ".DS_Store"}
    if other := min(set(out.iterdir()) - own, default=None):
        raise UserError(f"Rebuilding {out} would delete {other}. Move that away, or give --out a new folder.")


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
    removed = source.removed.setdefault(reason, Size())
    sentences, words = int(not left), len(line.split()) - len(left.split())
    removed.sentences += sentences
    removed.words += words
    source.sentences -= sentences
    source.words -= words


def _sample(text: Path, total: int) -> list[str]:
    chance = random.Random(0)
    lines = (line for document in store.read_documents(text) for line in document.lines)
    return [line[:SAMPLE_CHARACTERS] for line in lines if chance.random() * total < SAMPLE_LINES]


def _announce(language: LanguageFilter) -> None:
    if language.own:
        log.info("Removing repeats, and lines in other languages than %s.", language.lang)
    elif language.lang == UNDETERMINED:
        log.warning("No main language was recognised, so every language is kept. Name yours with --lang.")
    else:
        log.warning("The identifier recognises no text as %s, so every language is kept.", language.lang)


def _split(text: Path, total: int, folder: Path) -> dict[Split, Size]:
    held_out = choose_validation(lambda: store.read_documents(text), total)
    if not held_out:
        log.warning("No line could be held out for validation without a leak. Add more varied text.")
    sizes = {split: Size() for split in SPLITS}
    positions = count()
    with ExitStack() as files:
        write = {
            split: files.enter_context(store.writing(store.split_file(folder, split))) for split in SPLITS
        }
        for document in store.read_documents(text):
            shares: dict[Split, list[str]] = {}
            for line in document.lines:
                split: Split = "validation" if next(positions) in held_out else "train"
                shares.setdefault(split, []).append(line)
                sizes[split].add(line)
            for split, lines in shares.items():
                write[split](document.with_lines(lines))
    return sizes
