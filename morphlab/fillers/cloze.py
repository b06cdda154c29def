"""Asking a masked language model about the masks in a frame, cheaply.

Rows of similar length go through the encoder in batches that fit a CPU's cache. The output layer, which in
XLM-R is twice the size of all the others, then sees one position a row, for many batches at once.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from morphlab.data.frames.frame import Frame
from morphlab.data.grouping import in_batches
from morphlab.data.pretrained import load_pretrained
from morphlab.errors import UserError
from morphlab.models.devices import has_bfloat16

CPU_TOKENS, GPU_TOKENS, OUTPUT_ROWS = 512, 8192, 128
MAX_WINDOW = 512
BERTS = ("bert", "roberta", "xlm-roberta")

Tokens = tuple[int, ...]


class Context(NamedTuple):
    left: Tokens
    right: Tokens


class Query(NamedTuple):
    """Asks for the next token of a word of `length` tokens that begins with `prefix`."""

    context: Context
    length: int
    prefix: Tokens = ()


class Cloze:
    def __init__(
        self, network: Any, tokenizer: Any, bfloat16: bool = False, window: int | None = None
    ) -> None:
        self.network, self.tokenizer = network.eval(), tokenizer
        framed = tokenizer(tokenizer.mask_token).input_ids
        at = framed.index(tokenizer.mask_token_id)
        self.opening, self.closing = tuple(framed[:at]), tuple(framed[at + 1 :])
        # RoBERTa's first two positions are never used.
        positions = getattr(network.config, "max_position_embeddings", MAX_WINDOW) - 2
        self.window = min(positions, tokenizer.model_max_length, window or MAX_WINDOW) - len(framed) + 1
        self.special = frozenset(tokenizer.all_special_ids)
        if bfloat16:
            _halve(network.base_model)

    @classmethod
    def load(cls, name: str | Path, device: torch.device, bfloat16: bool, window: int | None = None) -> Self:
        """`name` is a hub name or a folder. `bfloat16` applies only where the hardware computes in it."""
        attention = "eager" if device.type == "cpu" else None  # the fused kind is slow in bfloat16
        network, loading = load_pretrained(
            AutoModelForMaskedLM,
            str(name),
            attn_implementation=attention,
            dtype=torch.float32,
            output_loading_info=True,
        )
        tokenizer = load_pretrained(AutoTokenizer, str(name))
        if loading["missing_keys"] or tokenizer.mask_token is None or network.config.is_encoder_decoder:
            raise UserError(
                f"{name} was not saved as a masked language model. Choose one like RoBERTa or BERT."
            )
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise UserError(f"{name} has no tokenizer. Save the model's tokenizer in the same folder.")
        hardware = "gpu" if device.type == "cuda" else device.type
        return cls(network.to(device), tokenizer, bfloat16 and has_bfloat16(hardware), window)

    def context(self, frame: Frame) -> Context:
        return Context(self._encode(frame.left.rstrip()), self._continue(frame.right))

    def spell(self, frame: Frame, word: str) -> Tokens:
        """The word's tokens in the blank. They depend on whether a space comes before it."""
        if not frame.left:
            return self._encode(word)
        return self._continue(" " * frame.left[-1].isspace() + word)

    def decode(self, tokens: Tokens) -> str:
        return self.tokenizer.backend_tokenizer.decode(tokens, skip_special_tokens=False).strip()

    def predict(self, queries: Sequence[Query]) -> Iterator[tuple[list[int], torch.Tensor]]:
        """Batches of the queries' indices, and their log probabilities as (batch, vocabulary)."""
        rows = [self._row(query) for query in queries]
        waiting = sorted(range(len(rows)), key=lambda index: -len(rows[index][0]))
        for batch in in_batches(waiting, OUTPUT_ROWS):
            yield batch, self._forward([rows[index] for index in batch])

    def _encode(self, text: str) -> Tokens:
        plain = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return tuple(self.tokenizer.encode(text, **plain))

    def _continue(self, text: str) -> Tokens:
        """The tokens of text in mid-sentence. Alone, many tokenizers would put a space before it."""
        anchor = "," if text[:1].isalpha() else "a"
        return self._encode(anchor + text)[len(self._encode(anchor)) :]

    def _row(self, query: Query) -> tuple[Tokens, int]:
        """The tokens, cut evenly around the blank to fit the window, and the place of the first mask."""
        (left, right), room = query.context, self.window - query.length
        kept = min(len(left), max(room // 2, room - len(right)))
        before = self.opening + left[len(left) - kept :] + query.prefix
        masks = (self.tokenizer.mask_token_id,) * (query.length - len(query.prefix))
        return before + masks + right[: room - kept] + self.closing, len(before)

    @torch.inference_mode()
    def _forward(self, rows: list[tuple[Tokens, int]]) -> torch.Tensor:
        """`rows` come longest first."""
        tokens = CPU_TOKENS if self.network.device.type == "cpu" else GPU_TOKENS
        states = []
        while rows:
            size = tokens // len(rows[0][0]) or 1
            states.append(self._states(*zip(*rows[:size], strict=True)))
            rows = rows[size:]

        def swap(module: Any, inputs: Any, output: Any) -> None:
            output["last_hidden_state"] = torch.cat(states)[None].float()

        # Each architecture has its own name for the output layer, so it is reached by a pass of one token.
        with self.network.base_model.register_forward_hook(swap):
            return self.network(**self._batch([(self.tokenizer.mask_token_id,)])).logits[0].log_softmax(-1)

    def _states(self, rows: Sequence[Tokens], places: Sequence[int]) -> torch.Tensor:
        """The encoder's output at one place in each row, as (rows, width)."""
        encoder, at = self.network.base_model, (range(len(rows)), list(places), None)
        if self.network.config.model_type not in BERTS:
            return encoder(**self._batch(rows))[0][at][:, 0]
        # After the last attention, no position looks at another.
        last = encoder.encoder.layer[-1].attention.output
        with last.register_forward_pre_hook(lambda _, inputs: tuple(part[at] for part in inputs)):
            return encoder(**self._batch(rows))[0][:, 0]

    def _batch(self, rows: Sequence[Tokens]) -> Any:
        ids = {"input_ids": list(map(list, rows))}
        return self.tokenizer.pad(ids, padding_side="right", return_tensors="pt").to(self.network.device)


def _halve(encoder: Any) -> None:
    """Multiply in bfloat16. The output layer keeps float32, since rounded logits would tie."""
    for layer in encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.to(torch.bfloat16)
    encoder.forward = torch.autocast(encoder.device.type, torch.bfloat16)(encoder.forward)
