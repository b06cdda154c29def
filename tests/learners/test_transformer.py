"""Decoding, on untrained networks: these properties must hold whatever the weights."""

import re
from dataclasses import replace
from itertools import product
from math import exp
from unittest import mock

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from morphlab.core.search import search
from morphlab.core.tags import split_tags
from morphlab.data.morphology.generated_clauses import sample
from morphlab.learners.examples import Example
from morphlab.learners.lexemes import function_words
from morphlab.learners.transformer.architecture import Architecture
from morphlab.learners.transformer.batches import collate
from morphlab.learners.transformer.copying import HISTORY, Trail, matches, stem_positions
from morphlab.learners.transformer.decoding import CharacterDecoder
from morphlab.learners.transformer.inheritance import inherit
from morphlab.learners.transformer.network import CharacterTransformer
from morphlab.learners.transformer.transformer import Transformer
from morphlab.learners.transformer.vocabulary import END, START, Vocabulary

OURS = Architecture(16, 2, 32, 2, dropout=0.1, letter_dropout=0.1, copy=True, local=True, cursor=True)
FORMAT_1 = replace(OURS, cursor=False)
VANILLA = replace(OURS, copy=False, local=False)
EXAMPLES = [Example.of(row, "inflection") for row in sample("inflection", "tur", 100).train]
VOCABULARY = Vocabulary.build(EXAMPLES + [e.reversed() for e in EXAMPLES], function_words(tuple(EXAMPLES)))


def network(architecture=OURS):
    torch.manual_seed(0)
    return CharacterTransformer(VOCABULARY, architecture).eval().requires_grad_(False)


@pytest.mark.parametrize("architecture", [OURS, FORMAT_1, VANILLA])
def test_cached_and_uncached_decoding_agree(architecture):
    # No letter recurs in a source, or the cached steps would know which was copied from.
    examples = [e._replace(source="".join(dict.fromkeys(e.source))) for e in EXAMPLES[:6]]
    model, batch = network(architecture), collate([*map(VOCABULARY.encode, examples)])
    written = torch.cat([torch.full((6, 1), START), batch.text[:, 1:6], batch.text[:, 1:6]], 1)
    memory, cache = model.encode(batch.text, batch.tags), model.new_cache(batch.text)
    whole = model.decode(memory, written)
    for step in range(written.shape[1]):
        cache = cache.with_room(step + 1)
        cached = model.decode(memory, written[:, : step + 1], cache)
        torch.testing.assert_close(cached[:, 0], whole[:, step], atol=1e-4, rtol=1e-4)
        cache = cache.select(torch.arange(6))


@pytest.mark.parametrize("architecture", [OURS, VANILLA])
@pytest.mark.parametrize("beam", [1, 4])
@pytest.mark.parametrize("analysing", [False, True])
def test_a_prediction_does_not_depend_on_its_batch(architecture, beam, analysing):
    learner = Transformer(network(architecture), growth=3, round_trip=0.7)
    examples = [e.reversed() if analysing else e for e in EXAMPLES[:8]]
    for example, together in zip(examples, learner.propose(examples, beam), strict=True):
        (alone,) = learner.propose([example], beam)
        assert [c[:2] for c in alone] == [c[:2] for c in together]
        assert [c.probability for c in alone] == pytest.approx(
            [c.probability for c in together], rel=1e-3, abs=0
        )


def test_a_beam_that_holds_every_output_finds_probabilities_that_sum_to_one():
    vocabulary = Vocabulary.build([Example("inflection", "ab", "ba", wanted="X")], frozenset())
    model = CharacterTransformer(vocabulary, OURS).eval()
    batch = collate([vocabulary.encode(Example("inflection", "abc", wanted="X"))])
    with torch.no_grad():
        decoder = CharacterDecoder(model, batch.text, batch.tags, torch.tensor([2]), analysing=False)
        (found,) = search(decoder, 1, beam=20, device=batch.text.device)
    assert len(found) == 3 + 3 * 3  # one or two letters, of which c can only be copied
    assert sum(exp(hypothesis.log_probability) for hypothesis in found) == pytest.approx(1)
    assert found == sorted(found, key=lambda hypothesis: -hypothesis.log_probability)


@pytest.mark.parametrize("round_trip", [0, 0.7])
def test_the_best_answer_is_that_of_the_whole_beam_though_sure_rows_skip_it(round_trip):
    examples = [
        Example("inflection", stem, stem + "a", wanted="X") for stem in map("".join, product("abc", repeat=3))
    ]
    shown = examples[::2] + [example.reversed() for example in examples[::2]]
    vocabulary, batches = Vocabulary.build(shown, frozenset()), []
    torch.manual_seed(0)
    model = CharacterTransformer(vocabulary, OURS)
    optimizer, batch = torch.optim.Adam(model.parameters(), 0.01), collate([*map(vocabulary.encode, shown)])
    learner = Transformer(model.eval(), growth=3, round_trip=round_trip)
    for _ in range(10):  # from unsure of every row to sure of most
        for _ in range(4):
            optimizer.zero_grad()
            model(*batch).sum().backward()
            optimizer.step()
        whole = [found[0].text for found in learner.propose(examples, 4)]
        with mock.patch.object(learner, "propose", wraps=learner.propose) as calls:
            assert [best.text for (best,) in learner.best(examples, 4)] == whole
        batches.append(len(calls.call_args.args[0]))
    assert batches[0] > len(examples) / 2 > batches[-1]


@settings(max_examples=15)
@given(st.text(min_size=1, max_size=12).filter(str.strip), st.integers(1, 4))
def test_any_text_gets_distinct_well_formed_analyses(clause, beam):
    (found,) = Transformer(network(), growth=2, round_trip=0.7).propose([Example("analysis", clause)], beam)
    assert 1 <= len({c[:2] for c in found}) == len(found) <= beam
    assert sum(c.probability for c in found) <= 1 + 1e-6
    for lemma, tags, _ in found:
        assert lemma and lemma == " ".join(filter(None, lemma.split(" ")))
        assert 0 < len(split_tags(tags)) == len(set(split_tags(tags)))


def test_tags_nest_to_any_depth_and_new_combinations_keep_their_parts():
    seen = [
        Example("inflection", "a", "b", wanted="N;ABL(PL;PSS(2,X(Y)))"),
        Example("inflection", "a", "b", wanted="N;ABL(SG)"),
    ]
    vocabulary = Vocabulary.build(seen, frozenset())
    _, bag = vocabulary.encode(Example("inflection", "a", wanted="N;ABL(SG;PSS(X(Y)));NEW")).tags
    names = {vocabulary.parts[i - vocabulary.first_tag] for i in bag if i}
    assert {"wanted ABL:SG", "wanted ABL:PSS:X:Y"} <= names and "wanted ABL:PL" not in names


@given(st.text(min_size=1, max_size=20) | st.text(" a", min_size=1))
def test_any_copied_text_survives_encoding(text):
    encoded = VOCABULARY.encode(Example("inflection", text, text + " onu", wanted="IND"))
    without_stray_spaces = re.sub(" +", " ", text + " onu").lstrip(" ")
    assert VOCABULARY.decode(encoded.target, encoded.novel) == (without_stray_spaces, "")


def test_a_lemma_that_is_also_a_function_word_is_read_in_letters():
    example = Example("inflection", "vermek", "onu vermek istedim", wanted="PST")
    vocabulary = Vocabulary.build([example], frozenset({"vermek", "onu"}))
    encoded = vocabulary.encode(example)
    assert [vocabulary.symbols[i] for i in encoded.text[1:-1]] == list("vermek")
    assert [vocabulary.symbols[i] for i in encoded.target[:2]] == ["onu", " vermek"]


symbols = st.lists(st.integers(5, 7), min_size=HISTORY, max_size=9)


@given(symbols, symbols)
def test_a_match_is_the_run_that_ends_before_a_position(text, written):
    found = matches(torch.tensor([text]), torch.tensor([[written[::-1][:HISTORY]]]))[0, 0].tolist()
    for position, length in enumerate(found):
        runs = [
            n for n in range(1, min(HISTORY, position) + 1) if text[position - n : position] == written[-n:]
        ]
        assert length == max(runs, default=0)


def test_a_stem_is_credited_to_its_own_positions_and_an_affix_to_none():
    text, target = (torch.tensor([[*map(ord, word), END]]) for word in ("tatlak", "tatlatik"))
    assert stem_positions(text, target)[0].nonzero().tolist() == [[i, i] for i in range(5)]


def cursors(source, written, first=-1):
    """What follows the cursor after each written letter, of which the first may come from a given place."""
    text = torch.tensor([*map(ord, source)])
    trail, places = Trail.start(text), []
    for letter in written:
        trail = trail.follow(text == ord(letter), torch.arange(len(text)) == (-1 if places else first))
        places.append(int(trail.kinds().argmax()))
    return places


@given(st.text("ab", min_size=1, max_size=14))
def test_the_cursor_passes_each_letter_of_a_copied_stem_once_however_it_repeats(stem):
    assert cursors(f"<{stem}>", f"<{stem}") == list(range(1, len(stem) + 2))


def test_the_cursor_goes_back_to_reduplicate_and_to_fetch_a_prefix():
    assert cursors("<kali>", "<kalikali")[-4:] == [2, 3, 4, 5]
    assert cursors("<eingreifen>", "<greife ein")[-2:] == [3, 4]
    assert cursors("<feststellen>", "<festgestell")[-4:] == [7, 8, 9, 10]


def test_of_two_equal_stretches_the_cursor_is_in_the_one_that_was_copied_from():
    assert cursors("<feststellen>", "s", first=5) == [6] and cursors("<feststellen>", "s") == [4]


def test_a_network_inherits_what_it_shares_with_one_of_fewer_symbols():
    few = [e for e in EXAMPLES if "ö" not in e.target and "NEG" not in e.wanted]
    parent = CharacterTransformer(Vocabulary.build(few, frozenset()), OURS).eval()
    child = CharacterTransformer(Vocabulary.build(EXAMPLES, frozenset()), OURS).eval()
    inherit(child, parent)
    assert child.size > parent.size
    memories = (net.encode(*collate([net.vocabulary.encode(few[0])])[:2]) for net in (parent, child))
    torch.testing.assert_close(*(memory.copy_keys for memory in memories))


def test_the_papers_tags_are_flat_tokens():
    example = Example("inflection", "a", "b", wanted="PST;NOM(3,SG);ACC(3,PL)")
    tags = Vocabulary.build([example], frozenset(), flat=True).encode(example).tags
    assert tags.shape == (7, 1) and tags[2] == tags[5]
