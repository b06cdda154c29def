"""A chat model as a filler, through any server that speaks OpenAI's protocol.

Each reply is saved as it arrives, under a hash of its request, so nothing is paid for twice. A reply with no
candidates gives an empty list. A request that still fails after the client's retries stops the work, and so
does a reply that was cut off or refused, which is never saved.
"""

import json
import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import openai

from morphlab.core.errors import UserError
from morphlab.core.files import sha256_json, write_text
from morphlab.core.progress import tracked
from morphlab.data.frames.frame import Frame
from morphlab.data.frames.slot import Slot
from morphlab.fillers.chat.replies import read_candidates
from morphlab.fillers.filler import Fill, distinct, fitted

KEY = "OPENAI_API_KEY"
OPENAI = "https://api.openai.com/v1"
# From section 5.3 of Zong, Language Model Frame Filling for Low Resource Languages, where the count is 10.
PROMPT = (
    "You will behave as if you were a multilingual masked language model like BERT. Given some text with a "
    "word or token replaced with the mask token '<mask>', return the {count} most likely tokens which the "
    "mask could be. Respond in JSON."
)
OPTIONS = {"max_completion_tokens": 4000}
ADVICE = {
    401: f"Check {KEY}.",
    404: "Check the model's name and the base URL.",
    429: "Check your quota, or lower model.concurrency.",
}


class Chat:
    def __init__(
        self,
        name: str,
        base_url: str,
        cache: Path,
        examples: Iterable[Frame] = (),
        options: dict[str, Any] | None = None,
        concurrency: int = 8,
        retries: int = 8,
        timeout: float = 120,
        unanswered: str = "stop",
    ) -> None:
        """Set up a client that shows `examples` before each frame, and adds `options` to each request."""
        self.name, self.cache, self.concurrency = name, cache, concurrency
        self.examples = list(examples)
        self.options = {key: value for key, value in (OPTIONS | (options or {})).items() if value is not None}
        if "max_tokens" in self.options:  # servers refuse the two limits together
            self.options.pop("max_completion_tokens", None)
        self.unanswered = unanswered
        self.base_url = check_url(base_url)
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UserError(f"{KEY} holds characters that no key has. Copy it again.")
        self._client = openai.OpenAI(
            api_key=self._key or "none", base_url=self.base_url, max_retries=retries, timeout=timeout
        )

    def propose(self, frames: Sequence[Frame], count: int) -> list[list[Fill]]:
        """Ask with the paper's prompt. A score is minus the word's rank, for want of probabilities."""
        return self.complete([Slot(frame._replace(answer="")) for frame in frames], count)

    def complete(self, slots: Sequence[Slot], count: int) -> list[list[Fill]]:
        """Ask for whole words with each slot's affixes, and keep those that have them."""
        questions = list(dict.fromkeys(slots))
        with ThreadPoolExecutor(self.concurrency) as pool:
            asked = pool.map(lambda slot: self._reply(slot, count), questions)
            replies = dict(zip(questions, tracked(asked, "Filling", len(questions)), strict=True))
        found = (
            distinct(fitted((Fill(word, 0) for word in read_candidates(replies[slot])), slot), count)
            for slot in slots
        )
        return [[Fill(word, -rank) for rank, (word, _) in enumerate(fills, 1)] for fills in found]

    def _messages(self, slot: Slot, count: int) -> list[Any]:
        question, turns = slot.frame.sentence(), [("system", PROMPT.format(count=count) + _condition(slot))]
        for shown, answers in self._examples(whole=slot.is_affixed).items():
            if shown != question:  # it would give the answer away
                turns += [("user", shown), ("assistant", json.dumps({"tokens": answers}, ensure_ascii=False))]
        return [{"role": role, "content": content} for role, content in [*turns, ("user", question)]]

    def _examples(self, whole: bool) -> dict[str, list[str]]:
        """Return the answers to each example. With `whole`, a blank inside a word takes in the word."""
        answers: dict[str, list[str]] = {}
        for example in self.examples:
            slot = Slot.of(example) if whole else Slot(example)
            answers.setdefault(slot.frame.sentence(), []).append(slot.around(example.answer))
        return answers

    def _reply(self, slot: Slot, count: int) -> str:
        question, messages = slot.frame.sentence(), self._messages(slot, count)
        saved = self.cache / f"{sha256_json([self.base_url, self.name, messages, self.options])}.txt"
        if saved.exists():
            return saved.read_bytes().decode()
        reply, fault = self._request(messages)
        if not fault:
            write_text(saved, reply)
            return reply
        if self.unanswered == "miss":
            return ""
        raise UserError(
            f"{self.name} gave no answer for '{question[:80]}': {fault} The other replies are saved. "
            "In a run, model.unanswered=miss scores such frames as wrong."
        )

    def _request(self, messages: list[Any]) -> tuple[str, str]:
        """The reply, and why it is no answer if it is none."""
        if not self._key and self.base_url == OPENAI:
            raise UserError(f"Set {KEY} to send the frames to OpenAI, or name your own server's base URL.")
        try:
            completion = self._client.chat.completions.create(
                model=self.name,
                messages=messages,
                response_format={"type": "json_object"},
                extra_body=self.options,
            )
            choice = completion.choices[0]
            reply = self._hide_key((choice.message.content or "").encode(errors="replace").decode())
            return reply, self._hide_key(_fault(choice, reply))
        except openai.APIStatusError as error:
            cause = f"{error.message.rstrip('.')}. {ADVICE.get(error.status_code, '')}"
        except openai.OpenAIError as error:
            cause = f"{error} Check that the server is running."
        except (AttributeError, LookupError, TypeError, ValueError):
            cause = "Its answer was not a chat completion. Check the base URL."
        raise UserError(
            f"A request to {self.base_url} failed. {self._hide_key(cause)[:500].strip()} "
            "The replies so far are saved, and the same command carries on from them."
        )

    def _hide_key(self, text: str) -> str:
        """Remove the key, which servers quote back. A short one is a placeholder, and may be a word."""
        return text.replace(self._key, "***") if len(self._key) >= 8 else text


def _condition(slot: Slot) -> str:
    affixes = {"begins": slot.beginning, "ends": slot.ending}
    wanted = " and ".join(f'{verb} with "{affix}"' for verb, affix in affixes.items() if affix)
    return f" Each must be a whole word that {wanted}." if wanted else ""


def _fault(choice: Any, reply: str) -> str:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return f"it refused ({str(choice.message.refusal or 'a content filter')[:200]})."
    if choice.finish_reason == "length" and not read_candidates(reply):
        return "its reply was cut off. Raise model.options.max_completion_tokens, which counts reasoning too."
    return ""


def check_url(base_url: str) -> str:
    """Refuse a URL that could hold a secret, since it is written to configs and logs."""
    if not re.fullmatch(r"https?://[\w.\[\]:-]+(/[^\s@?#]*)?", str(base_url)):
        raise UserError(
            "The base URL must look like http://localhost:8000/v1, with no password or query. "
            f"A key goes in {KEY}."
        )
    return base_url.rstrip("/")
