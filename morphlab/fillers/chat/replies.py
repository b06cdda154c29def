"""Finding the candidates in a chat model's reply. The prompt asks for JSON and leaves its shape open."""

import json
import re
from typing import Any

from morphlab.data.frames.frame import BLANK, tidy

WORD_KEYS = ("token_str", "word", "token", "text")


def read_candidates(reply: str) -> list[str]:
    """The candidates in their order, or none if the reply has no JSON with a single word in it."""
    start = re.search(r"[\[{]", reply)
    try:
        found = _candidates(json.JSONDecoder().raw_decode(reply, start.start())[0]) if start else []
    except (ValueError, RecursionError):
        return []
    words = [tidy(word).encode(errors="replace").decode() for word in found if not BLANK.search(word)]
    return words if any(len(word.split()) == 1 for word in words) else []


def _candidates(value: Any) -> list[str]:
    if isinstance(value, list):
        return [word for item in value for word in _item(item)]
    if not isinstance(value, dict) or "error" in value:
        return []
    if values := list(value.values()):
        if all(type(score) in (int, float) for score in values):
            return list(value)
        if all(isinstance(item, dict) and item.keys() & WORD_KEYS for item in values):
            return _candidates(values)
    nested = max(map(_candidates, values), key=len, default=[])
    return nested or [item for item in values if isinstance(item, str)]


def _item(item: Any) -> list[str]:
    """One entry of a list: a word, a word with its score, or a record that holds one."""
    if isinstance(item, dict):
        return [item[key] for key in WORD_KEYS if isinstance(item.get(key), str)][:1] or _candidates(item)
    if isinstance(item, list):
        return [word for word in item if isinstance(word, str)]
    return [str(item)] if type(item) in (str, int) else []
