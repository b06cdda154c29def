import math
import string

import pytest
import torch
import transformers

from morphlab.api.fillers import masked, open_filler
from morphlab.api.frames import FrameFiller
from morphlab.data.frames.frame import WORD, Frame, match_key
from morphlab.errors import UserError
from morphlab.fillers.cloze import Query

FRAME = Frame.parse("Umfana ___ ibhola.")
VERBS = ["ukhahlela", "bakhahlela", "ufunda", "bafunda"]


@pytest.fixture(scope="module")
def model(tiny_roberta):
    return FrameFiller(masked(str(tiny_roberta), "cpu", bfloat16=False))


def random_model(kind, folder, tiny_roberta):
    letters = string.ascii_letters + ".,"
    if kind == "roberta":
        tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_roberta)
    elif kind == "xlm-roberta":
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *letters, *(f"▁{x}" for x in letters), "<mask>"]
        tokenizer = transformers.XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    else:
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
        tokenizer = transformers.BertTokenizer(vocab={piece: at for at, piece in enumerate(pieces)})
    size = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), initializer_range=0.3, **size)
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("kind", ["roberta", "xlm-roberta", "bert", "distilbert"])
def test_a_word_s_tokens_are_scored_as_the_network_alone_scores_them(kind, tmp_path, tiny_roberta):
    cloze = masked(random_model(kind, tmp_path, tiny_roberta), "cpu", bfloat16=False).cloze
    network = transformers.AutoModelForMaskedLM.from_pretrained(tmp_path)
    frames = [Frame.parse(text) for text in ("Umfana ___ ibhola.", "___ udlala", "Yebo, baba, ufunda ___.")]
    queries, expected = [], []
    for frame in frames:
        context, word = cloze.context(frame), cloze.spell(frame, "bona")
        ids = cloze.tokenizer(frame.sentence("bona"), return_tensors="pt").input_ids
        start = 1 + len(context.left)
        assert ids[0, start : start + len(word)].tolist() == list(word)
        ids[0, start + 1 : start + len(word)] = cloze.tokenizer.mask_token_id
        queries.append(Query(context, len(word), word[:1]))
        expected.append(network(ids).logits[0, start + 1].log_softmax(-1))
    ((order, found),) = cloze.predict(queries)
    torch.testing.assert_close(found, torch.stack(expected)[order], atol=1e-4, rtol=0)


def test_one_mask_agrees_with_the_fill_mask_pipeline(tiny_roberta):
    pipeline = transformers.pipeline("fill-mask", str(tiny_roberta), device="cpu", top_k=40)
    frames = [Frame("Umfana " * (1 + n % 7), " ibhola.") for n in range(140)]
    proposed = masked(str(tiny_roberta), "cpu", one_mask=True, bfloat16=False).propose(frames, 3)
    for frame, fills in list(zip(frames, proposed, strict=True))[-7:]:
        theirs = {}
        for found in pipeline(frame.sentence().replace(" <", "<")):  # in RoBERTa, the mask takes the space
            theirs.setdefault(match_key(found["token_str"]), math.log(found["score"]))
        theirs.pop("", None)
        assert {match_key(word): score for word, score in fills} == pytest.approx(
            dict(list(theirs.items())[:3]), abs=1e-3
        )


def test_words_of_several_tokens_are_proposed_and_agree_with_the_subject(tiny_roberta):
    model = open_filler(tiny_roberta, "cpu")
    fills = model.fill_batch(["Umfana ___ ibhola.", "Abafana ___ ibhola.", "___ bafunda incwadi."])
    known = [[word for word, _ in words if word in [*VERBS, "Umfana", "Abafana"]] for words in fills]
    assert [words[0] for words in known] == ["ukhahlela", "bakhahlela", "Abafana"]
    assert len(model.filler.cloze.spell(FRAME, "ukhahlela")) > 1


def test_proposed_and_given_words_are_on_one_scale(model):
    fills = model.fill(FRAME, 100)
    words = [word for word, _ in fills]
    assert len(set(map(match_key, words))) == 100
    assert all(map(WORD.fullmatch, words))
    assert [score for _, score in fills] == sorted((score for _, score in fills), reverse=True)
    assert dict(model.rank(FRAME, words)) == pytest.approx(dict(fills), abs=1e-3)
    assert sum(math.exp(score) for _, score in fills) <= 1
    assert {word for word, score in model.rank(FRAME, VERBS) if score > fills[-1].score} <= set(words)


def test_a_long_text_is_cut_around_the_blank(model):
    near, far = " Umfana ufunda incwadi." * 20, " Abafana" * 3000
    short, long = (
        model.filler.cloze.context(Frame.parse(f"{more}{near} ___{near}{more}")) for more in ("", far)
    )
    ((_, found),) = model.filler.cloze.predict([Query(short, 2), Query(long, 2)])
    torch.testing.assert_close(found[0], found[1])
    assert len(model.fill(f"{far} ___.", 3)) == len(model.fill(f"___{far}", 3)) == 3


def test_a_special_token_in_the_text_stays_text(model):
    cloze = model.filler.cloze
    left, right = cloze.context(Frame.parse("<s> a ___ </s> <pad>"))
    assert not cloze.special.intersection(left + right)


def test_a_word_that_the_tokenizer_cannot_spell_ranks_last(tmp_path, tiny_roberta):
    model = open_filler(random_model("bert", tmp_path, tiny_roberta), "cpu")
    first, last = model.rank(FRAME, ["ǃxõ", "ukhahlela"])
    assert last == ("ǃxõ", -math.inf)
    assert math.isfinite(first.score)


def test_requests_past_the_limits_are_refused(model):
    with pytest.raises(UserError, match="1 to 1,000"):
        model.fill(FRAME, 1001)
    with pytest.raises(UserError, match="longer than the model's window"):
        model.rank(FRAME, ["x" * 500])


def test_other_models_and_folders_are_refused(tiny_gpt, tmp_path):
    with pytest.raises(UserError, match="Cannot load the model"):
        open_filler(tiny_gpt, "cpu")
    with pytest.raises(UserError, match="holds no trained model"):
        open_filler(tmp_path, "cpu")
    with pytest.raises(UserError, match="There is no folder"):
        open_filler(tmp_path / "absent", "cpu")
