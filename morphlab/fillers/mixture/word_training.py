"""Training the word network, on the CPU: it tells the word in each place from words drawn by frequency."""

import numpy as np
import torch
from torch import Tensor

from morphlab.core.devices import has_bfloat16
from morphlab.core.progress import tracked
from morphlab.fillers.counts.concordance import Concordance
from morphlab.fillers.counts.lexicon import EDGE, Lexicon
from morphlab.fillers.mixture.word_network import ABSENT, WordNetwork
from morphlab.training.schedules import Linear

RUNS, RUN = 64, 24
"""A batch is runs of consecutive words, which share the work of embedding their neighbours."""
RIVALS = 512
MOST_AFFIXES, FEWEST_USES = 120_000, 5
AFFIX_DROPOUT = 0.2
LEARNING_RATE, TABLE_RATE, TABLE_SCALE = 0.002, 0.04, 0.1
SCHEDULE = Linear(warmup=10, decay=0.7)
FEWEST_STEPS = 50


def train_words(concordance: Concordance, width: int, epochs: float, seed: int) -> WordNetwork:
    lexicon, random = concordance.lexicon, np.random.default_rng(seed)
    torch.manual_seed(seed)
    network = WordNetwork(_common_affixes(concordance), width)
    network.table[ABSENT + 1 :].normal_(std=TABLE_SCALE)
    rows, squares = network.rows(concordance.affixes).numpy(), torch.zeros(len(network.table), 1)
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=0.1, fused=True)

    places = np.flatnonzero(lexicon.is_word[lexicon.text])
    steps = max(FEWEST_STEPS, round(epochs * len(places) / (RUNS * RUN)))
    starts = _run_starts(len(places), steps * RUNS, random).reshape(steps, RUNS, 1)
    for step in tracked(range(steps), "Word network", steps):
        chosen = places.take((starts[step] + np.arange(RUN)).ravel(), mode="wrap")
        units, windows, answers, rivals = _batch(lexicon, chosen, random.choice(places, RIVALS))
        kept = np.where(random.random(rows[units].shape) < AFFIX_DROPOUT, ABSENT, rows[units])
        used, local = _renumber(kept)
        table = network.table[used].requires_grad_()
        vectors = network.embed(local, table) / (1 - AFFIX_DROPOUT)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16("cpu")):
            contexts = network(vectors, windows, torch.from_numpy(units)[windows] != EDGE)
            own = (contexts * vectors.index_select(0, answers)).sum(1)
            others = (contexts @ vectors.index_select(0, rivals).T).float().logsumexp(1)
        torch.nn.functional.softplus(others - own).mean().backward()

        rate = SCHEDULE(step, steps)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * rate
        optimizer.step()
        optimizer.zero_grad()
        assert table.grad is not None
        _adagrad(network.table, squares, used, table.grad, TABLE_RATE * rate)
    return network.requires_grad_(False)


def _common_affixes(concordance: Concordance) -> Tensor:
    affixes, counts = concordance.affixes, concordance.lexicon.counts
    uses = np.bincount(affixes.ravel(), counts.repeat(affixes.shape[1]))
    common = np.flatnonzero(uses >= FEWEST_USES)
    return torch.from_numpy(common[np.argsort(-uses[common], kind="stable")[:MOST_AFFIXES]])


def _run_starts(words: int, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw where `count` runs of the text start. Each run comes once before any comes again."""
    runs = -(-words // RUN)
    return np.concatenate([random.permutation(runs) for _ in range(-(-count // runs))])[:count] * RUN


def _batch(
    lexicon: Lexicon, places: np.ndarray, rivals: np.ndarray
) -> tuple[np.ndarray, Tensor, Tensor, Tensor]:
    """The distinct units of a step, and the windows, answers and rivals as places among them."""
    windows = lexicon.windows(places)
    units, local = _renumber(np.concatenate([windows.ravel(), lexicon.text[places], lexicon.text[rivals]]))
    around, answers, others = local.split([windows.size, len(places), len(rivals)])
    return units.numpy(), around.view(windows.shape), answers, others


def _renumber(numbers: np.ndarray) -> tuple[Tensor, Tensor]:
    """Return the distinct numbers and each number's place among them, without a sort."""
    present = np.zeros(numbers.max() + 1, bool)
    present[numbers] = True
    distinct, places = np.flatnonzero(present), np.empty(len(present), np.int64)
    places[distinct] = np.arange(len(distinct))
    return torch.from_numpy(distinct), torch.from_numpy(places[numbers])


def _adagrad(table: Tensor, squares: Tensor, used: Tensor, gradient: Tensor, rate: float) -> None:
    """Update only the rows that the step used, each with a step size of its own."""
    squares[used] += gradient.norm(dim=1, keepdim=True).square() / gradient.shape[1]
    table.index_add_(0, used, gradient.mul_(-rate / (squares[used].sqrt() + 1e-8)))
    table[ABSENT] = 0
