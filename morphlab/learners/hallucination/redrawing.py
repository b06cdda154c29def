"""Our hallucination: fresh stems every epoch that keep whatever decides how a word inflects.

Inflection classes hang on a stem's edges, so a beginning or an ending that recurs across lexemes stays, and
so do the last vowel and all combining marks. The letters between are redrawn, consonants for consonants and
vowels for vowels. Rows with rare tags are drawn more often.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from pydantic import SkipValidation, validate_call

from morphlab.core.kinds import kind
from morphlab.core.tags import split_tags
from morphlab.learners.examples import Example
from morphlab.learners.hallucination.augmentation import Count
from morphlab.learners.hallucination.stems import Piece, replace_letters, shared_stem, vowels
from morphlab.learners.lexemes import function_words, lexemes, recurring

REDRAW = 0.6
"""The chance that a free letter changes."""
LENGTHEN = 0.1
"""The chance that a changed letter gains a syllable."""
ECHO = 0.1
"""The chance that a stem gains a second copy of one of its stretches, to teach copying both."""
EDGE_LEXEMES = 5
"""An edge recurs if this many lexemes have it, or one in `EDGE_SHARE` if that is more."""
EDGE_SHARE = 80
LONGEST_EDGE = 12
FEWEST_ROWS, MOST_ROWS = 1_000, 20_000


@kind("hallucinate", 2)
class Hallucination:
    @validate_call
    def __init__(self, examples: SkipValidation[Sequence[Example]], seed: int, n: Count | None) -> None:
        """By default `n` is the number of real rows, within bounds."""
        self.n = min(max(len(examples), FEWEST_ROWS), MOST_ROWS) if n is None else n
        self.seed, self.examples = seed, examples
        words, names = function_words(tuple(examples)), lexemes(examples)
        self.pieces = [shared_stem(example, words) for example in examples]
        stems = [e.source[p.source :][: p.length] for e, p in zip(examples, self.pieces, strict=True)]
        owned = set(zip(names, stems, strict=True))
        distinct = sorted(set(stems))

        self.vowels = vowels(distinct)
        letters = [letter for stem in distinct for letter in stem if letter.isalpha()]
        self.letters = {kind: [c for c in letters if (c in self.vowels) == kind] for kind in (False, True)}
        enough, lengths = max(EDGE_LEXEMES, len(set(names)) // EDGE_SHARE), range(1, LONGEST_EDGE)
        self.beginnings = recurring(((name, (stem[:i] for i in lengths[1:])) for name, stem in owned), enough)
        self.endings = recurring(((name, (stem[-i:] for i in lengths)) for name, stem in owned), enough)
        free = {stem: self._free(stem) for stem in distinct}
        self.free = [free[stem] for stem in stems]

        bundles = [split_tags(example.wanted or example.found) for example in examples]
        counts = Counter(tag for bundle in bundles for tag in bundle)
        self.weights = list(accumulate(min(counts[tag] for tag in bundle) ** -0.5 for bundle in bundles))

    def rows(self, epoch: int) -> list[Example]:
        random = Random(f"stems {self.seed} {epoch}")
        drawn = random.choices(range(len(self.examples)), cum_weights=self.weights, k=self.n)
        return [self._redraw(self.examples[i], self.pieces[i], self.free[i], random) for i in drawn]

    def _free(self, stem: str) -> list[int]:
        """Where the stem may change."""
        start = max((i for i in range(len(stem) + 1) if stem[:i] in self.beginnings), default=0)
        end = min((i for i in range(len(stem)) if stem[i:] in self.endings), default=len(stem) - 1)
        last_vowel = max((i for i, letter in enumerate(stem) if letter in self.vowels), default=-1)
        return [i for i in range(start, end) if i != last_vowel and stem[i].isalpha()]

    def _redraw(self, example: Example, piece: Piece, free: list[int], random: Random) -> Example:
        new = {}
        for i in [i for i in free if random.random() < REDRAW] or free[-1:]:
            is_vowel = example.source[piece.source + i] in self.vowels
            same, other = self.letters[is_vowel], self.letters[not is_vowel]
            letters = random.choice(same)
            if other and random.random() < LENGTHEN:
                letters += random.choice(other) + random.choice(same)
            new[piece.source + i, piece.target + i] = letters
        if free and random.random() < ECHO:
            at = random.choice(free)
            ahead = range(at, min(at + random.randint(2, 5), piece.length))
            echo = [
                new.get((piece.source + i, piece.target + i), example.source[piece.source + i]) for i in ahead
            ]
            new[piece.source + at, piece.target + at] = "".join(echo) + echo[0]
        return replace_letters(example, new)
