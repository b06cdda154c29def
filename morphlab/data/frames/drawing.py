"""Making a frame of a sentence, by blanking a word or, as in the paper, a token."""

from collections.abc import Callable
from random import Random

from morphlab.core.pretrained import load_pretrained
from morphlab.data.frames.frame import BLANK, WORD, Frame, tidy

Span = tuple[int, int]
Unit = Callable[[str], list[Span]]
"""The places in a sentence that may be blanked."""


def words(sentence: str) -> list[Span]:
    """Find the words. Letters that touch a digit, as in 19th, are none."""
    spans = (match.span() for match in WORD.finditer(sentence))
    return [(a, b) for a, b in spans if not (sentence[a - 1 : a].isdigit() or sentence[b : b + 1].isdigit())]


def tokens_of(name: str) -> Unit:
    """The tokens that are made of letters, under the tokenizer of a hub model or a folder."""
    from transformers import AutoTokenizer

    tokenizer = load_pretrained(AutoTokenizer, name)

    def tokens(sentence: str) -> list[Span]:
        spans = tokenizer(sentence, add_special_tokens=False, return_offsets_mapping=True).offset_mapping
        trimmed = dict.fromkeys((b - len(sentence[a:b].lstrip()), b) for a, b in spans)
        return [(a, b) for a, b in trimmed if WORD.fullmatch(sentence[a:b])]

    return tokens


def blank(sentence: str, unit: Unit, random: Random) -> Frame | None:
    """Blank one unit at random. Return None if the sentence has no unit, or has a blank of its own."""
    sentence = tidy(sentence)
    if BLANK.search(sentence) or not (spans := unit(sentence)):
        return None
    start, end = random.choice(spans)
    return Frame(sentence[:start], sentence[end:], sentence[start:end])
