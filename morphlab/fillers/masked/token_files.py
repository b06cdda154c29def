"""A corpus as a tokenizer and one flat file of tokens a split, read through a memory map.

A token that continues a word is stored as the complement of its id, so whole words can be masked.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched, islice
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, InstanceOf, validate_call
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import AddedToken, AutoTokenizer, PreTrainedTokenizerBase, PreTrainedTokenizerFast

from morphlab.core.errors import UserError
from morphlab.core.files import atomic
from morphlab.core.pretrained import load_pretrained
from morphlab.data.corpus.store import SPLITS, Corpus, Split
from morphlab.data.frames.frame import WORD

START, PAD, END, UNKNOWN, MASK = SPECIAL = "<s>", "<pad>", "</s>", "<unk>", "<mask>"
VocabularySize = Annotated[int, Field(ge=256 + len(SPECIAL), le=1_000_000)]
TOKENIZER_WORDS = 20_000_000
"""The most words that the tokenizer learns from. Its trainer holds every distinct one in memory."""
LINES_AT_ONCE = 1000


@validate_call
def train_tokenizer(corpus: InstanceOf[Corpus], vocabulary: VocabularySize) -> PreTrainedTokenizerBase:
    """Train RoBERTa's byte-level BPE, but cut a word alike at the start of a line and inside it."""
    bpe = Tokenizer(models.BPE())
    bpe.normalizer = normalizers.NFC()
    bpe.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    bpe.decoder = decoders.ByteLevel()
    mask = AddedToken(MASK, lstrip=True, special=True)
    trainer = trainers.BpeTrainer(
        vocab_size=vocabulary,
        min_frequency=2,
        special_tokens=[*SPECIAL[:-1], mask],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    stride = 1 + corpus.sizes["train"].words // TOKENIZER_WORDS
    bpe.train_from_iterator(islice(corpus.lines("train"), 0, None, stride), trainer)
    bpe.post_processor = processors.RobertaProcessing(
        (END, SPECIAL.index(END)), (START, SPECIAL.index(START))
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=bpe,
        bos_token=START,
        cls_token=START,
        eos_token=END,
        sep_token=END,
        pad_token=PAD,
        unk_token=UNKNOWN,
        mask_token=mask,
    )


def pretrained_tokenizer(name: str) -> PreTrainedTokenizerBase:
    tokenizer = load_pretrained(AutoTokenizer, name)
    if (
        tokenizer.mask_token is None
        or not tokenizer.is_fast
        or len(tokenizer) <= len(tokenizer.all_special_ids)
    ):
        raise UserError(
            f"{name} has no tokenizer of a masked language model. Choose one like RoBERTa or XLM-R."
        )
    return tokenizer


@dataclass(frozen=True)
class Tokens:
    """The token files of a corpus. It holds only paths, so that it passes cheaply to other processes."""

    folder: Path
    corpus: Corpus

    def write(self, tokenizer: PreTrainedTokenizerBase) -> None:
        with atomic(self.folder) as partial:
            tokenizer.save_pretrained(partial)
            for split in SPLITS:
                with (partial / split).open("wb") as file:
                    file.writelines(_encode(tokenizer, self.corpus.lines(split)))

    def tokenizer(self) -> PreTrainedTokenizerBase:
        return load_pretrained(AutoTokenizer, str(self.folder))

    def read(self, split: Split) -> np.ndarray:
        path = self.folder / split
        return np.memmap(path, np.int32, "r") if path.stat().st_size else np.empty(0, np.int32)


def _encode(tokenizer: PreTrainedTokenizerBase, lines: Iterator[str]) -> Iterator[bytes]:
    for chunk in batched(lines, LINES_AT_ONCE):
        # A "<mask>" in the corpus is text like any other.
        encodings = tokenizer(list(chunk), split_special_tokens=True, verbose=False).encodings
        ids = np.array([id for line in encodings for id in line.ids], np.int32)
        words = np.array([word for line in encodings for word in line.word_ids], float)  # None is NaN
        joined = [
            start in inside
            for inside, line in zip(map(_inside_words, chunk), encodings, strict=True)
            for start, _ in line.offsets
        ]
        yield np.where((np.diff(words, prepend=np.nan) == 0) | joined, ~ids, ids).tobytes()


def _inside_words(line: str) -> set[int]:
    """The places that continue a word such as `i-Afrika`, which a tokenizer takes for three."""
    words = (word for word in WORD.finditer(line) if not word[0].isalpha())
    return {place for word in words for place in range(word.start() + 1, word.end())}
