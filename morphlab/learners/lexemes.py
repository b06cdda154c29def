"""Finding the examples' lexemes, and what recurs across them, which is grammar and not stem."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from morphlab.learners.examples import Example

WORD = regex.compile(r"[\p{L}\p{M}]+")


def lexemes(examples: Sequence[Example]) -> list[str]:
    """A name for each example's lexeme: its lemma, or else the rarest letter trigram of both its texts."""
    shared = [set() if e.lemma else _trigrams(e.source) & _trigrams(e.target) for e in examples]
    counts = Counter(trigram for trigrams in shared for trigram in trigrams)
    return [
        example.lemma or min(trigrams, key=lambda trigram: (counts[trigram], trigram), default="")
        for example, trigrams in zip(examples, shared, strict=True)
    ]


def recurring(items: Iterable[tuple[str, Iterable[str]]], at_least: int) -> frozenset[str]:
    """The strings that occur with `at_least` lexemes, from pairs of a lexeme and its strings."""
    seen: defaultdict[str, set[str]] = defaultdict(set)
    for lexeme, strings in items:
        for string in strings:
            if len(seen[string]) < at_least:
                seen[string].add(lexeme)
    return frozenset(string for string, owners in seen.items() if len(owners) == at_least)


@lru_cache(maxsize=1)  # the vocabulary and the hallucination ask about the same examples
def function_words(examples: tuple[Example, ...]) -> frozenset[str]:
    """Find pronouns, auxiliaries and the like, without knowing the language."""
    words = (WORD.findall(f"{example.source} {example.target}") for example in examples)
    # Without lemmas one lexeme can go by several names, so more of them are asked for.
    return recurring(zip(lexemes(examples), words, strict=True), 3 if examples[0].lemma else 6)


def _trigrams(text: str) -> set[str]:
    words = [f"<{word}>" for word in WORD.findall(text)]
    return {word[i : i + 3] for word in words for i in range(len(word) - 2)}
