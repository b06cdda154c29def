"""Our hallucination: fresh stems every epoch that keep whatever decides how a word inflects.

Inflection classes hang on a stem's edges, so recurring beginnings stay, and so does everything from the
last vowel on. The letters between are redrawn, consonants for consonants and vowels for vowels.
"""

import os
from collections import Counter
from morphlab.tags import split_tags
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from random import Random

from morphlab.data.augment.stems import Piece, blank_out, vowels
from morphlab.data.morphology.examples import Example
from morphlab.data.morphology.lexemes import WORD, function_words, lexemes, recurring

RATE = float(os.environ.get("RATE", 0.6))
PREF = int(os.environ.get("PREF", 5))
GROW = float(os.environ.get("GROW", 0.1))


class Hallucinator:
    def __init__(self, examples: Sequence[Example]) -> None:
        words = function_words(examples)
        pieces = [
            _shared(blank_out(e.source, words, "\0"), blank_out(e.target, words, "\1")) for e in examples
        ]
        stems = [e.source[p.source : p.source + p.length] for e, p in zip(examples, pieces, strict=True)]
        names = lexemes(examples)
        distinct = sorted(set(stems))
        self.vowels = vowels(distinct)
        letters = "".join(distinct)
        self.letters = {kind: [c for c in letters if (c in self.vowels) == kind] for kind in (False, True)}
        common = max(PREF, len(set(names)) // 80)
        starts = recurring(((n, (s[:i] for i in range(2, len(s) + 1))) for n, s in zip(names, stems)), common)
        ends = recurring(((n, (s[i:] for i in range(len(s)))) for n, s in zip(names, stems)), common)
        self.templates = []
        for example, piece, stem in zip(examples, pieces, stems, strict=True):
            start = max((i for i in range(len(stem) + 1) if stem[:i] in starts), default=0)
            end = min((i for i in range(len(stem)) if stem[i:] in ends), default=len(stem) - 1)
            last_vowel = max((i for i, c in enumerate(stem) if c in self.vowels), default=-1)
            free = [i for i in range(start, end) if i != last_vowel]
            self.templates.append((example, piece, free))
        tags = [split_tags(e.wanted or e.found) for e in examples]
        counts = Counter(tag for bundle in tags for tag in bundle)
        self.weights = [min((counts[t] for t in bundle), default=1) ** -0.5 for bundle in tags]

    def draw(self, count: int, random: Random) -> list[Example]:
        return (
            [self._redraw(*t, random) for t in random.choices(self.templates, self.weights, k=count)]
            if self.templates
            else []
        )

    def _redraw(self, example: Example, piece: Piece, free: list[int], random: Random) -> Example:
        stem = list(example.source[piece.source : piece.source + piece.length])
        sure = random.choice(free or [0])
        for i in free:
            if i == sure or random.random() < RATE:
                kind = stem[i] in self.vowels
                stem[i] = random.choice(self.letters[kind])
                if random.random() < GROW and self.letters[not kind]:
                    stem[i] += random.choice(self.letters[not kind]) + random.choice(self.letters[kind])
        new = "".join(stem)
        return example._replace(
            source=example.source[: piece.source] + new + example.source[piece.source + piece.length :],
            target=example.target[: piece.target] + new + example.target[piece.target + piece.length :],
        )


def _shared(source: str, target: str) -> Piece:
    return Piece(*SequenceMatcher(None, source, target, autojunk=False).find_longest_match())


class Hallucination(Hallucinator):
    def __init__(self, examples, seed, n):
        super().__init__(examples)
        self.seed, self.n = seed, len(examples) if n is None else n

    def rows(self, epoch):
        return self.draw(self.n, Random(f"stems {self.seed} {epoch}"))
