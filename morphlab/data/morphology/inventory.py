"""What a model keeps of its training table beside its weights: tags, spelling and attested forms."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from morphlab.core.tags import split_tags, tag_paths
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.rows import Row


def tag_names(bundle: str) -> list[str]:
    return [path[-1] for tag in split_tags(bundle) for path in tag_paths(tag)]


@dataclass(frozen=True)
class TagNames:
    known: frozenset[str]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "TagNames":
        bundles = {bundle for row in rows for bundle in (row.tags, row.source_tags)}
        return cls(frozenset(name for bundle in bundles for name in tag_names(normalize(bundle))))

    def unknown(self, bundle: str) -> list[str]:
        return [name for name in tag_names(bundle) if name not in self.known]

    def complaint(self, name: str) -> str:
        known = sorted(self.known, key=lambda tag: (len(set(tag) ^ set(name)), tag))  # settles ties
        nearest = process.extractOne(name, known, scorer=OSA.normalized_similarity, score_cutoff=0.5)
        hint = f" The nearest that it knows is {nearest[0]}." if nearest else ""
        return f"The model has never seen the tag {name}.{hint}"


@dataclass(frozen=True)
class Paradigms:
    bundles: list[str]
    """Every bundle of the training data, in the order of its fullest paradigms."""
    forms: dict[str, list[tuple[int, str]]]
    """For each lemma, its forms with the index of their bundle."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Paradigms":
        index: dict[str, int] = {}
        forms = defaultdict(list)
        sizes = Counter(row.lemma for row in rows)
        for row in sorted(dict.fromkeys(rows), key=lambda row: -sizes[row.lemma]):
            bundle = ";".join(split_tags(normalize(row.tags)))
            forms[normalize(row.lemma)].append((index.setdefault(bundle, len(index)), row.form))
        return cls(list(index), dict(forms))

    def attested(self, lemma: str) -> dict[str, list[str]]:
        forms = defaultdict(list)
        for index, form in self.forms.get(lemma, []):
            forms[self.bundles[index]].append(form)
        return forms

    def cells(self, lemma: str, wanted: str) -> list[str]:
        """The bundles that hold all the `wanted` tags. With none wanted, those of the lemma's word class."""
        if wanted:
            asked = [set(tag_paths(tag)) for tag in split_tags(wanted)]
            return [bundle for bundle in self.bundles if all(_holds(bundle, paths) for paths in asked)]
        own = {_word_class(bundle) for bundle in self.attested(lemma)}
        # First tags that share lemmas, such as V and V.PTCP or IND and IMP, belong to one paradigm.
        classes = [{_word_class(self.bundles[i]) for i, _ in forms} for forms in self.forms.values()]
        neighbours = [found for found in classes if found & own]
        own |= {
            name
            for name in set().union(*neighbours)
            if 10 * sum(name in n for n in neighbours) >= len(neighbours)
        }
        return [bundle for bundle in self.bundles if not own or _word_class(bundle) in own]


def _word_class(bundle: str) -> str:
    return bundle.partition(";")[0]


def _holds(bundle: str, paths: set[tuple[str, ...]]) -> bool:
    """`NOM(1)` is held by `NOM(1,SG)`, and a bare `SG` by any tag with SG inside it."""
    if len(paths) == 1:
        return next(iter(paths))[0] in tag_names(bundle)
    return any(paths <= set(tag_paths(tag)) for tag in split_tags(bundle))
