from functools import partial
from itertools import islice
from types import SimpleNamespace

import pytest
import torch

from morphlab.data.morphology.generated_clauses import sample
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.redrawing import Hallucination
from morphlab.learners.learner import Training
from morphlab.learners.transformer.character_stream import CharacterData


def rows(count, step=0, rank=0, processes=1):
    """The unpadded rows of `count` batches, as one of several processes gets them from `step` on."""
    recipe = {"steps": 10, "steps_exponent": 0, "reverse": 0.3, "whole_words": True, "source_tags": True}
    examples = [Example.of(row, "inflection") for row in sample("inflection", "tur", 30).train]
    data = CharacterData(examples, Training(0, [], partial(Hallucination, n=18), None), 6, **recipe)
    data.trainer = SimpleNamespace(
        global_step=step,
        accumulate_grad_batches=1,
        global_rank=rank,
        world_size=processes,
        strategy=SimpleNamespace(root_device=torch.device("cpu")),
    )
    return [[row[row > 0].tolist() for row in batch.target] for batch in islice(data, count)]


@pytest.mark.parametrize("step", [3, 8, 13])
def test_the_stream_can_start_at_any_step(step):
    assert rows(20 - step, step) == rows(20)[step:]


def test_processes_divide_each_batch_with_no_row_lost_or_doubled():
    for whole, first, second in zip(
        rows(12), rows(12, rank=0, processes=2), rows(12, rank=1, processes=2), strict=True
    ):
        assert len(first) == len(second) == 3 and sorted(first + second) == sorted(whole)
