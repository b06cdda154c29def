import re

import pytest

import morphlab
from morphlab.api.surveys import SurveyWording, survey_page, write_survey
from morphlab.data.tables import read_table

PRACTISED = SurveyWording(practice=["Inja iyakhonkotha."])


@pytest.fixture
def opened(browser, items, tmp_path):
    """Write a survey and open it on a phone, which must end with no error and no request for anything."""
    context, faults = browser.new_context(viewport={"width": 320, "height": 568}, offline=True), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def open_page(wording=PRACTISED, name="survey.html", script=""):
        if not (tmp_path / name).exists():
            write_survey(items, tmp_path / name, wording)
        page = context.new_page()
        page.add_init_script(script)
        page.goto((tmp_path / name).as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []


def start(page, code):
    page.fill("#speaker", code)
    page.click("#start")
    return page


def rate(page, *ratings):
    for rating in ratings:
        if rating:
            page.check(f"input[value='{rating}']")
        page.click("#next")


def test_answers_come_back_as_a_file_or_as_text(opened, items, tmp_path):
    page = opened()
    assert page.is_disabled("#start")
    start(page, "=S 1")
    assert page.is_visible("#practice")
    rate(page, 1, 5)
    assert page.is_hidden("#practice")
    assert page.inner_text("#sentence") == items[1].sentence
    page.fill("#comment", '=odd, "very"')
    rate(page, 2, None)
    assert page.inner_text("#answered") == "2 / 3"
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.suggested_filename == "survey-=S 1.csv"
    download.value.save_as(tmp_path / "first.csv")
    assert not re.search(r'(^|,)"?=', (tmp_path / "first.csv").read_text("utf-8"), re.MULTILINE)

    page.click("#another")
    rate(start(page, "S2"), 3, 4, 2, 1)
    page.click("summary")
    page.click("#copy")
    assert page.is_visible("#copied")
    (tmp_path / "second.txt").write_text(page.input_value("#text"), "utf-8")

    found = morphlab.ratings(tmp_path / "survey.key.csv", [tmp_path / "first.csv", tmp_path / "second.txt"])
    assert [one.ratings for one in found] == [{"=S 1": 5, "S2": 4}, {"=S 1": 2, "S2": 2}, {"S2": 1}]
    assert found[1].comments == {"=S 1": '=odd, "very"'}


def test_answers_survive_a_reload_and_a_second_tab_and_stay_with_their_survey(opened, items):
    page = start(opened(), "S1")
    rate(page, None, 4)
    page.check("input[value='2']")
    page.fill("#comment", "hm")
    page.reload()
    assert page.inner_text("#sentence") == items[1].sentence
    assert (page.input_value(":checked"), page.input_value("#comment")) == ("2", "hm")
    rate(opened(), None, 5)
    page.click("#finish")
    page.wait_for_selector("#end")
    page.reload()
    assert page.inner_text("#answered") == "3 / 3"
    assert opened(SurveyWording(), "other.html").input_value("#speaker") == ""


def test_a_browser_that_keeps_nothing_says_so_and_still_works(opened):
    refusal = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    page = start(opened(script=refusal), "S1")
    assert page.is_visible("#not-kept")
    rate(page, 1, 2, 3, 4)
    assert page.inner_text("#answered") == "3 / 3"


def test_every_word_can_be_put_in_a_right_to_left_language(opened):
    names = [name for name, text in vars(SurveyWording()).items() if isinstance(text, str) and text]
    texts = {name: "واژه" + "ی" * (number % 6) + "ب" * (number // 6) for number, name in enumerate(names)}
    page = opened(SurveyWording(**texts, language="fa", scale=["بد", "", "خوب"], practice=["سگ آمد."]))
    start(page, "س")
    assert page.inner_text(".scale").split() == ["۱", "بد", "۲", "۳", "خوب"]
    assert page.locator("#back").bounding_box()["x"] > page.locator("#next").bounding_box()["x"]
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click("#finish")
    said = page.evaluate("""[document.title, ...[...document.querySelectorAll("main, noscript, #not-kept")]
        .map((part) => part.textContent.replace(/<.*?>/g, "")),
        ...[...document.querySelectorAll("main *")].flatMap((part) => [part.placeholder, part.ariaLabel])]""")
    assert not re.search("[A-Za-z]", " ".join(filter(None, said)))


def test_the_page_holds_nothing_of_the_model_s_opinion(items):
    others = [item._replace(band="likely", rank=9, form=item.form._replace(score=0.0)) for item in items]
    assert survey_page(items) == survey_page(others)


def test_a_page_s_key_has_its_practice_items_and_scale(items, tmp_path):
    header, *rows = (cells for _, cells in read_table(write_survey(items, tmp_path / "a.html", PRACTISED)))
    assert [row[header.index("band")] for row in rows] == ["practice", "likely", "borderline", "unlikely"]
    assert {row[header.index("scale")] for row in rows} == {"1 to 5"}
