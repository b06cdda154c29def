"""Frames a second with one mask, against the fill-mask pipeline of `transformers`, on one CPU thread.

The pipeline is timed in float32, as it loads, and in bfloat16 where the hardware has it, each at its best
batch size and kind of attention. Both sides get frames in random order. The pipeline is slow, so it gets
fewer, with the same spread of lengths. Needs the test frames in the data folder.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median

import torch
import transformers
from comparison import compare

from morphlab.api.fillers import SHORT_NAMES, masked
from morphlab.core.devices import has_bfloat16
from morphlab.data.frames.frame import Frame
from morphlab.data.frames.sets import fixed

CASES = {"roberta": "eng", "xlmr": "zul"}
OUR_FRAMES, PEER_FRAMES = 256, 40
ROUNDS = {"float32": 1, "bfloat16": 3}
SETTINGS = {
    "float32": [("sdpa", 1), ("sdpa", 4)],
    "bfloat16": [("sdpa", 1), ("sdpa", 4), ("eager", 2), ("eager", 4), ("eager", 8)],
}
"""The pipeline's kinds of attention and batch sizes. Larger batches lose more to padding than they gain."""


def measure() -> list[dict]:
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    return [row for model, lang in CASES.items() for row in _compare(model, lang)]


def _compare(model: str, lang: str) -> Iterator[dict]:
    frames, name = fixed(None, lang).splits["test"], SHORT_NAMES[model]
    propose = partial(masked(name, "cpu", one_mask=True).propose, count=10)
    sentences = [frame.sentence() for frame in _spread(frames, PEER_FRAMES)]
    pipeline = transformers.pipeline("fill-mask", name, device="cpu", top_k=10)

    def peer(attention: str, size: int) -> float:
        pipeline.model.set_attn_implementation(attention)
        return _rate(partial(pipeline, batch_size=size), sentences)

    for precision in list(SETTINGS)[: 1 + has_bfloat16("cpu")]:
        pipeline.model.to(getattr(torch, precision))
        best = max(SETTINGS[precision], key=lambda setting: peer(*setting))
        rounds = [
            (_rate(propose, _spread(frames, OUR_FRAMES)), peer(*best)) for _ in range(ROUNDS[precision])
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        yield compare(
            f"One mask, {model} on {lang}", f"fill-mask pipeline, {precision}", "frames/s", ours, theirs
        )


def _spread(frames: list[Frame], count: int) -> list[Frame]:
    """Frames at even quantiles of length, in random order."""
    by_length = sorted(frames, key=lambda frame: len(frame.sentence()))
    return Random(0).sample([by_length[int((at + 0.5) * len(frames) / count)] for at in range(count)], count)


def _rate(fill: Callable[[list], object], frames: list) -> float:
    fill(frames[:1])
    start = time.process_time()
    fill(frames)
    return len(frames) / (time.process_time() - start)


if __name__ == "__main__":
    measure()
