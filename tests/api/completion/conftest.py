from itertools import product

import pytest

ENDINGS = {
    "ar": {
        "V;PRS;1": "o",
        "V;PRS;3": "a",
        "V;PST;1": "é",
        "V;PST;3": "ó",
        "V;FUT;1": "aré",
        "V;FUT;3": "ará",
    },
    "ir": {
        "V;PRS;1": "o",
        "V;PRS;3": "e",
        "V;PST;1": "í",
        "V;PST;3": "ió",
        "V;FUT;1": "iré",
        "V;FUT;3": "irá",
    },
}


@pytest.fixture
def forms():
    """The forms of 36 verbs in two classes, by lemma and tags."""
    stems = ["".join(letters) for letters in product(("pl", "t", "kr", "m"), "aeu", ("nt", "l", "sk"))]
    verbs = zip(stems, ("ar", "ir") * 18, strict=True)
    return {(stem + kind, tags): stem + end for stem, kind in verbs for tags, end in ENDINGS[kind].items()}


@pytest.fixture
def rows():
    return lambda forms: [("lemma", "tags", "form"), *((*cell, form) for cell, form in forms.items())]
