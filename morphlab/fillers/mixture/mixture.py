"""The filler of a trained run, which gives a probability to every word of the corpus in two steps.

First the word network and the bigram counts score the whole lexicon. Then the mixer corrects the scores of
the best words, from finer counts and from what the masked language model, if there is one, thinks of them.
"""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from morphlab.core.devices import choose_device
from morphlab.core.errors import UserError
from morphlab.core.model_folder import read_json, write_json
from morphlab.data.frames.frame import Frame
from morphlab.fillers.counts.affixes import affixes
from morphlab.fillers.counts.bigrams import Counts, best, normalised
from morphlab.fillers.counts.concordance import Concordance
from morphlab.fillers.counts.lexicon import EDGE, NEW, REACH, RESERVED, Lexicon, window
from morphlab.fillers.masked.cloze import Cloze
from morphlab.fillers.mixture import evidence, pieces
from morphlab.fillers.mixture.mixer import Mixer
from morphlab.fillers.mixture.word_network import WordNetwork

WITH_NETWORK, ALONE = FORMATS = 1, 2
"""Each filler is saved in the oldest format that can hold it."""
LEXICON, WEIGHTS = "filler.json", "filler.safetensors"
NETWORK_WEIGHT, BIGRAM_WEIGHT = 0.8, 0.25
SHORTLIST = 128
FRAMES_AT_ONCE = 32
FEATURES = 3 + evidence.FEATURES


class Draft(NamedTuple):
    scores: np.ndarray
    """The first step's log probability of every entry of the lexicon."""
    shortlist: np.ndarray
    features: Tensor
    """(shortlist, features)"""


class Mixture(Counts):
    def __init__(self, concordance: Concordance, words: WordNetwork, cloze: Cloze | None) -> None:
        super().__init__(concordance)
        self.words, self.pieces = words, pieces.Pieces(cloze) if cloze else None
        self.mixer = Mixer(FEATURES + pieces.FEATURES * bool(cloze))
        self.vectors = words.embed(words.rows(concordance.affixes))
        self.vectors[NEW] = 0

    @classmethod
    def load(cls, folder: Path, accelerator: str) -> Self:
        stored = read_json(folder / LEXICON)
        if stored["format"] not in FORMATS:
            raise UserError(
                f"The filler in {folder} is in format {stored['format']}, and this morphlab reads up to "
                f"{max(FORMATS)}. Use the morphlab that trained it, or train it again."
            )
        tensors = load_file(folder / WEIGHTS)
        lexicon = Lexicon(stored["keys"], stored["spellings"], tensors["text"].numpy())
        words = WordNetwork(tensors["words.known"], tensors["words.table"].shape[1])
        _restore(words, "words", tensors)
        cloze = None if stored["format"] == ALONE else Cloze.read(folder, filling_device(accelerator))
        mixture = cls(Concordance(lexicon), words, cloze)
        _restore(mixture.mixer, "mixer", tensors)
        if mixture.pieces:
            mixture.pieces.usual = tensors["usual"]
        return mixture

    def save(self, folder: Path) -> None:
        lexicon, format = self.lexicon, WITH_NETWORK if self.pieces else ALONE
        write_json(folder / LEXICON, {"format": format, "keys": lexicon.keys, "spellings": lexicon.spellings})
        tensors = nn.ModuleDict({"words": self.words, "mixer": self.mixer}).state_dict()
        tensors |= {"text": torch.from_numpy(lexicon.text), "words.table": self.words.table.half()}
        save_file(tensors | ({"usual": self.pieces.usual} if self.pieces else {}), folder / WEIGHTS)

    def weigh(self, frames: Sequence[Frame]) -> Iterator[np.ndarray]:
        for scores, shortlist, features in self.draft(frames):
            scores[shortlist] += self.mixer(features).detach().numpy()
            yield normalised(scores)

    def adjust_new(self, frame: Frame, keys: list[str]) -> np.ndarray:
        fit = self._embed(keys) @ self._read([window(frame, self.lexicon.numbers)])[0]
        return super().adjust_new(frame, keys) + NETWORK_WEIGHT * fit.numpy()

    def draft(self, frames: Sequence[Frame]) -> Iterator[Draft]:
        size = min(SHORTLIST, int(self.lexicon.is_word.sum()))
        for batch in batched(frames, FRAMES_AT_ONCE):
            windows = [window(frame, self.lexicon.numbers) for frame in batch]
            for frame, around, fit in zip(
                batch, windows, (self._read(windows) @ self.vectors.T).numpy(), strict=True
            ):
                scores = self.lexicon.prior + NETWORK_WEIGHT * fit
                scores = normalised(self.add_bigrams(scores, around, BIGRAM_WEIGHT))
                shortlist = best(scores, size)
                judged = (
                    [self.pieces.judge(frame, self.lexicon.spell(shortlist, frame))] if self.pieces else []
                )
                features = np.column_stack(
                    [
                        scores[shortlist],
                        scores[shortlist] - scores[shortlist[0]],
                        fit[shortlist],
                        *judged,
                        evidence.evidence(self.concordance, around, shortlist),
                    ]
                )
                yield Draft(scores, shortlist, torch.from_numpy(features).float())

    def _embed(self, keys: list[str]) -> Tensor:
        return self.words.embed(self.words.rows(affixes(keys)))

    def _read(self, windows: list[list[str]]) -> Tensor:
        keys = [key for window in windows for key in window]
        inside = torch.tensor([key != RESERVED[EDGE] for key in keys]).view(-1, 2, REACH)
        return self.words(self._embed(keys), torch.arange(len(keys)).view_as(inside), inside)


def filling_device(accelerator: str) -> torch.device:
    """Choose where to fill frames. They differ in length and a TPU would compile for each, so never there."""
    return choose_device("cpu" if accelerator == "tpu" else accelerator)


def _restore(network: nn.Module, name: str, tensors: dict[str, Tensor]) -> None:
    network.load_state_dict({key: tensors[f"{name}.{key}"] for key in network.state_dict()})
    network.requires_grad_(False)
