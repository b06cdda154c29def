"""A half-filled table and some sentences to try the workbench on, made by a small grammar of Turkish."""

from random import Random

from morphlab.data.morphology.turkish import PERSONS, Cell, conjugate

VERBS = dict(
    verb.split(":")
    for verb in [
        "ağlamak:cry",
        "bakmak:look",
        "bilmek:know",
        "büyümek:grow",
        "çalışmak:work",
        "dinlenmek:rest",
        "dönmek:turn",
        "durmak:stop",
        "düşmek:fall",
        "esnemek:yawn",
        "gelmek:come",
        "gülmek:laugh",
        "kaçmak:flee",
        "kalmak:stay",
        "konuşmak:speak",
        "korkmak:fear",
        "koşmak:run",
        "okumak:read",
        "oturmak:sit",
        "oynamak:play",
        "susmak:hush",
        "terlemek:sweat",
        "uçmak:fly",
        "uyumak:sleep",
        "üşümek:freeze",
        "yaşamak:live",
        "yatmak:lie",
        "yazmak:write",
        "yürümek:walk",
        "yüzmek:swim",
    ]
)
TENSES = {"PST": "IND;PST", "PROG": "IND;PRS;PROG", "FUT": "IND;FUT", "AOR": "IND;PRS;HAB"}
CELLS = {
    f"{name}.{who.replace(',', '')}": Cell(tense, who) for name, tense in TENSES.items() for who in PERSONS
}
SLIPS = {("çalışmak", "PROG.1PL"): "çalşıyoruz", ("dönmek", "PST.2SG"): "döndun"}
SUBJECTS = dict(zip(PERSONS, ("ben", "sen", "çocuk", "biz", "siz", "çocuklar"), strict=True))
TIMES = {"PST": "dün", "PROG": "şimdi", "FUT": "yarın", "AOR": "hep"}
PLACES = ("", "evde", "burada", "bahçede", "okulda", "yine", "biraz")
KNOWN = 0.45
"""The share of the forms that the table has."""


def table() -> str:
    """Return the table as CSV, with two slips in it."""
    random, rows = Random(0), [["lemma", "gloss", *CELLS]]
    for lemma, gloss in VERBS.items():
        forms = {tags: _form(lemma, tags) if random.random() < KNOWN else "" for tags in CELLS}
        rows.append([lemma, gloss, *(SLIPS.get((lemma, tags), form) for tags, form in forms.items())])
    return "".join(",".join(row) + "\n" for row in rows)


def text(count: int = 3000) -> str:
    """Return sentences with the table's verbs, one on each line."""
    random, lines = Random(0), []
    for _ in range(count):
        lemma, tags = random.choice(list(VERBS)), random.choice(list(CELLS))
        words = [TIMES[tags.partition(".")[0]], random.choice(PLACES), SUBJECTS[CELLS[tags].subject]]
        lines.append(" ".join(filter(None, [*words, _form(lemma, tags)])).capitalize() + ".\n")
    return "".join(lines)


def _form(lemma: str, tags: str) -> str:
    return conjugate(lemma, CELLS[tags]).removesuffix(".")
