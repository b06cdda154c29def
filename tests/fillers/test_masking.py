from itertools import islice

import numpy as np
import pytest
import torch

from morphlab.data.corpus.build import build_from_documents
from morphlab.data.corpus.generated_text import sentences
from morphlab.data.corpus.store import parts
from morphlab.fillers.masked.masked_stream import IGNORED, MaskedData
from morphlab.fillers.masked.token_files import Tokens, train_tokenizer

ODD_LINE = "Bhala <mask> noma </s> lapha: ŋ̀ שָׁלוֹם 你好 kuphela."


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("masking"), [ODD_LINE, *sentences(1500, seed=1)]
    corpus = build_from_documents(parts("a", "a", lines), folder / "corpus", "zul", clean=False)
    tokens = Tokens(folder / "tokens", corpus)
    tokens.write(train_tokenizer(corpus, 340))
    return tokens


def masked(tokens, seed=0, whole_words=False, rate=0.15):
    return MaskedData(tokens, seed, 32, 128, rate, whole_words, steps=1, steps_exponent=0)


def restored(batch):
    chosen = batch.targets != IGNORED
    ids = batch.ids.flatten().clone()
    ids[batch.positions[chosen]] = batch.targets[chosen]
    return ids, batch.positions[chosen]


def within_chance(hits, trials, rate):
    return abs(hits - trials * rate) < 4 * (trials * rate * (1 - rate)) ** 0.5


def test_15_percent_are_chosen_and_split_80_10_10(tokens):
    data = masked(tokens)
    special, eligible, shown, targets = torch.tensor(data.special), 0, [], []
    for batch in islice(data, 80):
        ids, places = restored(batch)
        assert len(places.unique()) == len(places)
        eligible += int((~torch.isin(ids, special)).sum())
        shown.append(batch.ids.flatten()[places])
        targets.append(ids[places])
    shown, targets = torch.cat(shown), torch.cat(targets)
    hidden, kept = shown == data.mask, shown == targets
    assert within_chance(len(targets), eligible, 0.15)
    assert within_chance(hidden.sum(), len(targets), 0.8)
    assert within_chance(kept.sum(), len(targets), 0.1)
    assert within_chance((~hidden & ~kept).sum(), len(targets), 0.1)
    assert not torch.isin(targets, special).any()
    assert not torch.isin(shown[~hidden], special).any()


@pytest.mark.parametrize("whole_words", [False, True])
def test_whole_word_masking_hides_a_word_from_some_token_to_its_end(tokens, whole_words):
    data = masked(tokens, whole_words=whole_words)
    ids, places = restored(next(iter(data)))
    pieces = np.array(data.tokenizer.convert_ids_to_tokens(ids.tolist()))
    letters = np.char.isalpha(pieces)
    continues = letters & np.roll(letters, 1) & ~np.char.startswith(pieces, "Ġ")
    continues &= (np.arange(len(ids)) % data.length > 0) & np.array([piece.isascii() for piece in pieces])
    chosen = np.isin(np.arange(len(ids)), places)
    assert continues.sum() > 500
    assert (chosen >= np.roll(chosen, 1))[continues].all() == whole_words
    assert (chosen > np.roll(chosen, 1))[continues].any()
    hidden = next(iter(data)).ids.flatten().numpy() == data.mask
    assert (hidden >= np.roll(hidden, 1))[continues].all() == whole_words


def test_a_word_with_a_hyphen_is_one_word(tmp_path):
    corpus = build_from_documents(
        parts("a", "a", [f"Bona i-Afrika {n}." for n in range(60)]), tmp_path / "c", "zul", clean=False
    )
    tokens = Tokens(tmp_path / "tokens", corpus)
    tokens.write(train_tokenizer(corpus, 300))
    first = tokens.read("train")[1:5].tolist()
    assert [tokens.tokenizer().decode(max(id, ~id)) for id in first] == [" Bona", " i", "-", "Afrika"]
    assert [id < 0 for id in first] == [False, False, True, True]


def test_batches_have_one_shape_and_no_padding(tokens):
    data = masked(tokens, whole_words=True)
    batches = list(islice(data, 3 * data.batches_per_epoch))
    assert len({tuple(part.shape for part in batch) for batch in batches}) == 1
    assert all((batch.ids != data.tokenizer.pad_token_id).all() for batch in batches)


def test_masks_change_with_the_epoch_and_seed_but_not_on_resuming(tokens):
    data = masked(tokens)
    first = list(data.epoch(0, 0))
    assert torch.equal(first[2].ids, next(data.epoch(0, 2)).ids)
    assert not torch.equal(first[0].positions, next(data.epoch(1, 0)).positions)
    assert not torch.equal(first[0].positions, next(masked(tokens, seed=1).epoch(0, 0)).positions)
    assert torch.equal(data.dev_batches()[0].ids, masked(tokens, seed=1).dev_batches()[0].ids)


def test_each_validation_token_can_be_scored_once(tokens):
    data, text = masked(tokens, rate=1.0), tokens.read("validation")
    targets = torch.cat([batch.targets for batch in data.dev_batches()])
    expected = [id for id in np.maximum(text, ~text).tolist() if id not in data.special]
    assert sorted(targets[targets != IGNORED].tolist()) == sorted(expected)


def test_any_text_survives_and_its_special_tokens_are_text(tokens):
    tokenizer, text = tokens.tokenizer(), tokens.read("train")
    ids = np.maximum(text, ~text)
    assert tokenizer.mask_token_id not in ids
    assert tokenizer.decode(ids[1 : (ids == tokenizer.eos_token_id).argmax()]).strip() == ODD_LINE
