import pytest

from morphlab.api.frames import Form
from morphlab.api.surveys import Item
from morphlab.data.frames.frame import Frame


@pytest.fixture
def items():
    frames = ["Umfana ___ ibhola.", '=1+1 "___", </script><img src=x onerror=alert(1)> <!--', "הַיֶּלֶד ___."]
    forms = [("likely", "ŋ̩̄ã̰́˧˥", -1.23), ("borderline", "udlala", -4.56), ("unlikely", "אָכַל", -7.89)]
    return [
        Item(Frame.parse(frame), band, rank, Form(word, score, []))
        for rank, (frame, (band, word, score)) in enumerate(zip(frames, forms, strict=True), 1)
    ]
