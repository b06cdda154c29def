"""What to look at next in a grid: suspected slips, questions for a speaker, and the grounds of a guess."""

from typing import NamedTuple

from morphlab.api.completion.checks import Finding, check
from morphlab.api.project.editing import Edit
from morphlab.api.project.grid import HEADER, LEMMA, Grid, Place
from morphlab.api.project.guessing import Proposal
from morphlab.api.project.live_table import State
from morphlab.data.morphology.accents import normalize
from morphlab.learners.analogy.doubts import worth_asking

COLUMNS = ("lemma", "tags", "form", "homonym")
BETWEEN_VARIANTS = "¦"


class Suspect(NamedTuple):
    row: int
    column: int
    form: str
    problem: str
    """`slip`, `conflict`, `homonyms`, `mistyped tags` or `mistyped lemma`."""
    suggestion: str
    chance: float
    mend: list[Edit]
    """Empty where the linguist has to decide."""


class Parallel(NamedTuple):
    """Another lemma's forms in the cell that a guess was made from, and in the guess's own."""

    lemma: str
    source: str
    form: str


def suspects(grid: Grid, between: str) -> list[Suspect]:
    """List what `check` finds and nobody has confirmed, likeliest first. `between` joins variants."""
    places, rows = list[Place](), [COLUMNS]
    for (row, column), entry in grid.cells():
        forms = entry.forms if entry.status == "conflict" else [BETWEEN_VARIANTS.join(entry.forms)]
        for form in filter(None, forms):
            places.append((row, column))
            rows.append((grid.lemmas[row], grid.tags[column], form, str(grid.homonyms.get(row, 1))))
    found: dict[Place, Suspect] = {}
    for finding in check(rows, columns=COLUMNS, gap=[], none=[], variants=BETWEEN_VARIANTS) if places else []:
        row, column = places[finding.line - 2]
        status, problem = grid.rows[row][column].status, finding.problem.partition(":")[0]
        is_shown = problem == "homonyms" and status != "conflict"  # by their numbers in the grid
        if status != "confirmed" and not is_shown:
            suggestion = finding.suggestion if problem != "homonyms" else ""
            mend = _mend(grid, (row, column), finding._replace(problem=problem), between)
            found.setdefault(
                (row, column), Suspect(row, column, finding.form, problem, suggestion, finding.chance, mend)
            )
    return list(found.values())


def questions(state: State, count: int) -> list[Place]:
    """Return the gaps whose answers would settle most others, best first."""
    if not (guesses := {gap: best for gap, (best, *_) in state.propose(state.grid.gaps()).items()}):
        return []
    (fitting, learner), gaps = state.guesser.fitted(), list(guesses)
    examples = fitting.examples(state.grid, [(gap, "") for gap in gaps])
    chosen = worth_asking(learner.table, examples, [guess.confidence for guess in guesses.values()], count)
    return [gaps[i] for i in chosen]


def grounds(grid: Grid, place: Place, guess: Proposal) -> tuple[str, list[Parallel]]:
    """Return the tags of the form that a guess was made from, and the lemmas that make the same change."""
    row, column = place
    sources = (
        at for (_, at), entry in grid.cells([row]) if normalize(guess.source) in map(normalize, entry.forms)
    )
    # Several cells may have that form, and the one that was asked is one that the others have too.
    source = max(sources, key=lambda at: sum(bool(grid.forms(r, at)) for r in guess.like), default=LEMMA)
    pairs = ((other, grid.forms(other, source), grid.forms(other, column)) for other in guess.like)
    return grid.tags.get(source, ""), [
        Parallel(grid.lemmas[other], before[0], after[0])
        for other, before, after in pairs
        if other in grid.lemmas and before and after
    ]


def _mend(grid: Grid, place: Place, finding: Finding, between: str) -> list[Edit]:
    row, column = place
    forms, meant = grid.rows[row][column].forms, finding.suggestion
    if finding.problem == "slip":
        return [Edit(row, column, between.join(meant if form == finding.form else form for form in forms))]
    if finding.problem == "conflict":
        return [Edit(row, column, meant)]
    if finding.problem == "mistyped lemma":
        target = next((other for other, lemma in grid.lemmas.items() if lemma == meant), row), column
        cleared = Edit(row, LEMMA, status="removed")
    else:
        target = row, next((other for other, tags in grid.tags.items() if tags == meant), column)
        is_last = sum(bool(grid.forms(other, column)) for other in grid.lemmas) == 1
        cleared = Edit(HEADER, column, status="removed") if is_last else Edit(row, column)
    return [] if grid.forms(*target) else [Edit(*target, between.join(forms)), cleared]
