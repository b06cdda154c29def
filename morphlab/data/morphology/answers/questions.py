"""Comparing the questions of two files, however each was typed."""

import re
import unicodedata

from morphlab.data.morphology.reader import INVISIBLE


def same_question(gold: list[str], predicted: list[str]) -> bool:
    """Whether the inputs agree, as far as both files give them."""
    if gold == predicted or not any(gold) or not any(predicted):
        return True
    ours, theirs = outlines(gold), outlines(predicted)
    return ours == theirs or (len(theirs) < len(ours) and set(theirs) <= set(ours))


def outlines(question: list[str]) -> list[str]:
    """What is left of each input when the ways of typing it are set aside."""
    return [re.sub(r"\w+=|[\s;,.|]", "", composed(visible(cell)).upper()) for cell in question if cell]


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def visible(cell: str) -> str:
    return cell if cell.isprintable() else " ".join(INVISIBLE.sub("", cell).split())
