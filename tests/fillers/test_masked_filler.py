import json
import math
import re
import shutil
import string
from contextlib import nullcontext
from pathlib import Path

import pytest
import torch
import transformers

from morphlab.api.fillers import masked, open_filler
from morphlab.api.frames import FrameFiller
from morphlab.core.errors import UserError
from morphlab.data.frames.drawing import tokens_of
from morphlab.data.frames.frame import WORD, Frame, match_key
from morphlab.fillers.masked.cloze import Cloze, Query
from morphlab.fillers.masked.padded import window

FRAME = Frame.parse("Umfana ___ ibhola.")
KINDS = ["roberta", "xlm-roberta", "bert", "distilbert"]
VERBS = ["ukhahlela", "bakhahlela", "ufunda", "bafunda"]


@pytest.fixture(scope="module")
def model(tiny_roberta):
    return FrameFiller(masked(str(tiny_roberta), "cpu", bfloat16=False))


def random_model(kind, folder, tiny_roberta, **settings):
    letters = string.ascii_letters + ".,-'"
    if kind == "roberta":
        tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_roberta)
    elif kind == "xlm-roberta":
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *letters, *(f"▁{x}" for x in letters), "<mask>"]
        tokenizer = transformers.XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    else:
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
        tokenizer = transformers.BertTokenizer(vocab={piece: at for at, piece in enumerate(pieces)})
    size = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **size, **settings)
    torch.manual_seed(0)
    network = transformers.AutoModelForMaskedLM.from_config(config)
    for parameter in network.parameters():  # biases and norms too, so that none can be mistaken for another
        parameter.data += 0.3 * torch.randn_like(parameter)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def load(folder, bfloat16=False):
    return Cloze.load(folder, torch.device("cpu"), bfloat16)


def read(folder):
    return Cloze.read(Path(folder), torch.device("cpu"))


def assert_scores_as_transformers(cloze, folder, tolerance=1e-4):
    network = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    texts = ("Umfana ___ ibhola.", "___ udlala", "Umfana ___ ibhola,", "Yebo, baba, ufunda ___.")
    queries, expected = [], []
    for frame in map(Frame.parse, texts):
        context, word = cloze.tokenizer.context(frame), cloze.tokenizer.spell(frame, "bona")
        ids = tokenizer(frame.sentence("bona"), return_tensors="pt").input_ids
        start = 1 + len(context.left)
        assert ids[0, start : start + len(word)].tolist() == list(word)
        ids[0, start + 1 : start + len(word)] = tokenizer.mask_token_id
        queries.append(Query(context, len(word), word[:1]))
        expected.append(network(ids).logits[0, start + 1].log_softmax(-1))
    ((order, found),) = cloze.predict(queries)
    torch.testing.assert_close(found, torch.stack(expected)[order], atol=tolerance, rtol=0)


@pytest.mark.parametrize("opened", [load, read])
@pytest.mark.parametrize("kind", KINDS)
def test_a_word_s_tokens_are_scored_as_transformers_scores_them(kind, opened, tmp_path, tiny_roberta):
    assert_scores_as_transformers(opened(random_model(kind, tmp_path, tiny_roberta)), tmp_path)


@pytest.mark.parametrize("kind", ["roberta", "bert"])
@pytest.mark.parametrize("change", [{"tie_word_embeddings": False}, {"hidden_act": "relu"}], ids=str)
def test_an_unusual_network_is_scored_alike(kind, change, tmp_path, tiny_roberta):
    assert_scores_as_transformers(read(random_model(kind, tmp_path, tiny_roberta, **change)), tmp_path)


def test_a_packed_network_keeps_to_its_device(tmp_path, tiny_roberta):
    cloze = Cloze.read(Path(random_model("roberta", tmp_path, tiny_roberta)), torch.device("meta"))
    ((_, found),) = cloze.predict([Query(cloze.tokenizer.context(FRAME), length) for length in (1, 2, 2)])
    assert found.is_meta
    assert found.shape == (3, cloze.network.vocabulary)


def test_a_machine_without_onednn_scores_alike(tmp_path, tiny_roberta, monkeypatch):
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    assert_scores_as_transformers(load(random_model("roberta", tmp_path, tiny_roberta)), tmp_path)


@pytest.mark.parametrize("kind", ["roberta", "distilbert"])
def test_bfloat16_scores_nearly_alike(kind, tmp_path, tiny_roberta):
    cloze = load(random_model(kind, tmp_path, tiny_roberta), bfloat16=True)
    assert_scores_as_transformers(cloze, tmp_path, tolerance=0.1)


@pytest.mark.parametrize("kind", KINDS)
def test_every_position_of_a_network_can_be_read(kind, tmp_path, tiny_roberta):
    cloze = load(random_model(kind, tmp_path, tiny_roberta, max_position_embeddings=20))
    network = transformers.AutoModelForMaskedLM.from_pretrained(tmp_path)
    assert cloze.network.window == window(network) == (18 if "roberta" in kind else 20)
    context = cloze.tokenizer.context(Frame.parse("Umfana " * 50 + "___"))
    ((_, found),) = cloze.predict([Query(context, 1)])
    assert found.exp().sum().item() == pytest.approx(1, abs=1e-4)


def test_a_tokenizer_written_in_python_fills_and_ranks(tmp_path, tiny_roberta):
    random_model("bert", tmp_path, tiny_roberta)
    vocabulary = transformers.AutoTokenizer.from_pretrained(tmp_path).get_vocab()
    (tmp_path / "tokenizer.json").unlink()
    (tmp_path / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)))
    transformers.BertJapaneseTokenizer(str(tmp_path / "vocab.txt")).save_pretrained(tmp_path)
    model = FrameFiller(masked(str(tmp_path), "cpu", bfloat16=False))
    fills = dict(model.fill(FRAME, 3))
    assert len(fills) == 3
    assert dict(model.rank(FRAME, fills)) == pytest.approx(fills, abs=1e-3)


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
    assert len(model.filler.cloze.tokenizer.spell(FRAME, "ukhahlela")) > 1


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
        model.filler.cloze.tokenizer.context(Frame.parse(f"{more}{near} ___{near}{more}"))
        for more in ("", far)
    )
    ((_, found),) = model.filler.cloze.predict([Query(short, 2), Query(long, 2)])
    torch.testing.assert_close(found[0], found[1])
    assert len(model.fill(f"{far} ___.", 3)) == len(model.fill(f"___{far}", 3)) == 3


@pytest.mark.parametrize("opened", [load, read])
def test_a_special_token_in_the_text_stays_text(opened, tiny_roberta):
    cutting = opened(tiny_roberta).tokenizer
    left, right = cutting.context(Frame.parse("<s> a ___ </s> <pad>"))
    assert cutting.special == set(transformers.AutoTokenizer.from_pretrained(tiny_roberta).all_special_ids)
    assert not cutting.special.intersection(left + right)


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


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Umfana uk___a ibhola.", "ukhahlela"),
        ("Abafana ___nda incwadi.", "bafunda"),
        ("Abafana b___la ibhola.", "bakhahlela"),
        ("Ab___ bafunda incwadi.", "Abafana"),
    ],
)
def test_a_blank_inside_a_word_finds_the_word_wherever_its_tokens_are_cut(model, text, word):
    assert model.fill(text, 5)[0].word == word


@pytest.mark.parametrize("form", ["u___", "___ile", "Uku___ile", "e-___", "___'s"])
@pytest.mark.parametrize("kind", KINDS[:3])
def test_any_tokenizer_completes_words_on_the_scale_of_whole_ones(kind, form, tmp_path, tiny_roberta):
    model = FrameFiller(masked(random_model(kind, tmp_path, tiny_roberta), "cpu", bfloat16=False))
    fills = dict(model.fill(f"Umfana {form} ibhola.", 20))
    assert len(fills) == 20
    assert all(re.fullmatch(form.replace("___", r"\w+"), word) for word in fills)
    assert dict(model.rank(FRAME, fills)) == pytest.approx(fills, abs=1e-3)


def test_a_word_of_several_characters_is_proposed_in_a_script_without_spaces(tmp_path):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"a,我们明天去学校上课"]
    transformers.BertTokenizer(vocab={p: at for at, p in enumerate(pieces)}).save_pretrained(tmp_path)
    size = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    torch.manual_seed(0)
    network = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(pieces), **size))
    network.cls.predictions.bias.data[[pieces.index("学"), pieces.index("校")]] = 9
    network.save_pretrained(tmp_path)
    fills = open_filler(tmp_path, "cpu").fill("我们明天去___上课", 6)
    assert {fill.word for fill in fills} == {"学", "校", "学校", "校学", "学学", "校校"}


@pytest.mark.parametrize("opened", [lambda folder: open_filler(folder, "cpu"), read, tokens_of])
@pytest.mark.parametrize("known", [True, False], ids=["known type", "own type"])
def test_a_folder_s_own_code_is_neither_offered_nor_run(opened, known, tmp_path, tiny_roberta, monkeypatch):
    folder, asked = shutil.copytree(tiny_roberta, tmp_path / "model"), []
    monkeypatch.setattr("builtins.input", lambda prompt="": asked.append(prompt) or "y")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    network = {"auto_map": {"AutoConfig": "own.Config", "AutoModelForMaskedLM": "own.Network"}}
    tokenizer = {"auto_map": {"AutoTokenizer": ["own.Tokenizer", None]}}
    if not known:
        network["model_type"], tokenizer["tokenizer_class"] = "own", "Tokenizer"
    for file, change in {
        folder / "config.json": network,
        folder / "tokenizer_config.json": tokenizer,
    }.items():
        file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with nullcontext() if known else pytest.raises(UserError, match="needs code of its own"):
        opened(str(folder))
    assert not asked
    assert not (tmp_path / "ran").exists()
