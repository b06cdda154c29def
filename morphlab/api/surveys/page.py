"""A survey as one HTML file."""

from collections.abc import Sequence

from morphlab.api.sharing.pages import render
from morphlab.api.surveys.items import Item
from morphlab.api.surveys.wording import SurveyWording
from morphlab.core.files import sha256_json


def survey_page(items: Sequence[Item], wording: SurveyWording | None = None, name: str = "answers") -> str:
    """Return the page that a speaker fills in. The name of the file that it saves starts with `name`.

    It is given the sentences alone, so not even its source tells what the model thinks of them.
    """
    wording = wording or SurveyWording()
    survey = {
        "practice": wording.practice_items,
        "items": [(str(number), item.sentence) for number, item in enumerate(items, 1)],
        "scale": str(wording.points),
    }
    return render("surveys/survey", wording, survey | {"id": sha256_json(survey)[:16], "name": name})
