"""Finding what is probably wrong in a table."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, Unpack

from rapidfuzz import process
from rapidfuzz.distance import OSA

from morphlab.api.completion.table import Reading, Table
from morphlab.core.progress import Listener, reporting_to
from morphlab.data.morphology.accents import normalize
from morphlab.data.morphology.reader import Cell
from morphlab.data.morphology.slots import Slot
from morphlab.learners.analogy.analogy import Analogy
from morphlab.learners.analogy.slips import slips

WORTH_A_LOOK = 0.03
# The chances at which findings other than slips stand in the list.
CONFLICT, MISTYPED, UNMARKED_HOMONYMS, HOMONYMS = 0.95, 0.9, 0.5, 0.1


class Finding(NamedTuple):
    line: int
    lemma: str
    tags: str
    form: str
    problem: str
    """`slip`, `conflict`, `homonyms`, `mistyped tags` or `mistyped lemma`, and perhaps more after a colon."""
    suggestion: str
    chance: float


def check(table: Any, *, progress: Listener | None = None, **reading: Unpack[Reading]) -> list[Finding]:
    """List a table's likely slips, conflicting rows, homonyms and mistyped tags, likeliest first."""
    with reporting_to(progress):
        read = Table(table, gaps=False, **reading)
        learner = Analogy.fit(read.examples())
        findings = [*_of_tags(read), *_of_lemmas(read, learner), *_of_repeats(read, learner)]
        explained = {(found.lemma, found.tags) for found in findings if found.chance > UNMARKED_HOMONYMS}
        for (slot, form), (chance, meant) in zip(read.known, slips(learner), strict=True):
            if chance >= WORTH_A_LOOK and (slot.lemma, slot.tags) not in explained:
                said = next(one for one in (*slot.listed, slot.answer) if one and form in one.forms)
                findings.append(_finding(said, "slip", read.spelled(meant), chance)._replace(form=form))
    return sorted(findings, key=lambda found: (-found.chance, found.line))


def _finding(one: Cell, problem: str, suggestion: str, chance: float) -> Finding:
    return Finding(
        one.entry.line, one.row.lemma, one.row.tags, "/".join(one.forms), problem, suggestion, chance
    )


def _of_tags(table: Table) -> Iterator[Finding]:
    sheet = table.sheet
    for slot in sheet:
        for one in slot.listed if slot.cell in sheet.mistyped else ():
            yield _finding(one, "mistyped tags", sheet.tagset.spell(sheet.mistyped[slot.cell]), MISTYPED)


def _of_lemmas(table: Table, learner: Analogy) -> Iterator[Finding]:
    """Find a lemma with one row, whose form is just what a nearly equal lemma lacks."""
    lexemes = table.sheet.lexemes
    listed = {key: [slot for slot in slots.values() if slot.listed] for key, slots in lexemes.items()}
    full = {lemma: _folded(lemma) for (lemma, sense), slots in listed.items() if len(slots) > 2 and not sense}
    pairs = []
    for (lemma, _), (slot, *others) in filter(lambda item: item[1], listed.items()):
        if others or not slot.forms:
            continue
        near = process.extractOne(_folded(lemma), full, scorer=OSA.distance, score_cutoff=1)
        if near and all(other.cell != slot.cell for other in listed[near[2], 0]):
            pairs.append((slot, Slot((near[2], 0), slot.cell, listed[near[2], 0][0].lemma, slot.tags)))
    chances = learner.score([table.example(meant, slot.forms[0]) for slot, meant in pairs])
    for (slot, meant), chance in zip(pairs, chances, strict=True):
        if chance > UNMARKED_HOMONYMS:
            yield _finding(slot.listed[0], "mistyped lemma", meant.lemma, MISTYPED * chance)


def _of_repeats(table: Table, learner: Analogy) -> Iterator[Finding]:
    """Find the cells that rows disagree on. Where most of a lemma's do, it is probably two lexemes."""
    conflicts = []
    for (lemma, sense), slots in table.sheet.lexemes.items():
        listed = [slot for slot in slots.values() if slot.listed]
        torn = [slot for slot in listed if len({_says(one) for one in slot.listed} - {()}) > 1]
        if sense and listed:
            first = next(iter(table.sheet.lexemes[lemma, 0].values())).listed
            problem = (
                f"homonyms: taken as another lexeme than that of line {first[0].entry.line}"
                if first
                else "homonyms"
            )
            yield _finding(listed[0].listed[0], problem, "", HOMONYMS)
        if len(torn) > 1 and 2 * len(torn) >= len(listed):
            problem = f"homonyms: {len(torn)} cells are listed with different forms"
            yield _finding(
                torn[0].listed[-1], problem, "tell the lexemes apart in a gloss column", UNMARKED_HOMONYMS
            )
        else:
            conflicts += torn
    for slot, guesses in zip(conflicts, learner.guesses([*map(table.example, conflicts)]), strict=True):
        chances = Counter({table.spelled(guess.form): guess.confidence for guess in guesses})
        best, *others = sorted(
            filter(_says, slot.listed), key=lambda one: -sum(chances[form] for form in one.forms)
        )
        for one in others:
            if _says(one) != _says(best):
                yield _finding(one, f"conflict: with line {best.entry.line}", "/".join(best.forms), CONFLICT)


def _folded(lemma: str) -> str:
    return unicodedata.normalize("NFKC", lemma).casefold()


def _says(one: Cell) -> tuple[str, ...]:
    return tuple(sorted(map(normalize, one.forms))) if one.exists else ("",)
