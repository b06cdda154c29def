"""Matching a file's answers with the key's items, and refusing those that do not fit."""

from collections.abc import Sequence
from pathlib import Path

from morphlab.api.ratings.cells import is_spelling, item_name, spelling
from morphlab.api.ratings.key import Key
from morphlab.api.ratings.sheets import Answer
from morphlab.core.errors import UserError
from morphlab.data.morphology.reader import refuse


def matched(answers: Sequence[Answer], key: Key, path: Path) -> list[tuple[str, Answer]]:
    """Return each answer with the name of its item, and without those to practice items."""
    expected = {name: spelling(sentence) for name, sentence in key.sentences.items()}
    names = {sentence: name for name, sentence in expected.items()}
    found, faults = [], []
    for answer in answers:
        sentence = spelling(answer.sentence)
        name = item_name(answer.item) or names.get(sentence, "")
        if answer.scale and key.scale and spelling(answer.scale) != spelling(str(key.scale)):
            raise UserError(
                f"{path} belongs to another survey: its scale is {answer.scale}, and that of {key.path} is "
                f"{key.scale}. Give it with its own key."
            )
        if name in expected and (not sentence or is_spelling(sentence, expected[name])):
            found.append((name, answer))
        elif name in expected:
            faults.append(
                f"{answer.at}: Item {answer.item} is '{answer.sentence}' here, and '{key.sentences[name]}' "
                "in the key."
            )
        elif answer.rating and (what := answer.item or answer.sentence):
            faults.append(f"{answer.at}: The key has no item '{what}'.")
        elif answer.rating:
            raise UserError(f"{answer.at}: '{answer.rating}' stands beside no item. Move it or delete it.")
    if len(faults) > len(found):
        raise UserError(
            f"{path} belongs to another survey than {key.path}, or one of its columns was sorted alone. "
            f"Give it with its own key.\n{faults[0]}"
        )
    advice = "If the row was edited, restore it or delete it. If not, it belongs to another survey."
    refuse([f"{fault} {advice}" for fault in dict.fromkeys(faults)])
    return [(name, answer) for name, answer in found if name in key.items]
