import pytest

from morphlab import share
from morphlab.api.completion.completed import Filled
from morphlab.api.sharing import ConjugatorWording

MARKUP = "</script><img src=x onerror=alert(1)><!--{{ 1 }}"
FORMS = {
    "bàta": ["ŋ̩̄kɔ̰́˧˥", "ntyʔan²¹", "ma55la21"],
    "batá": ["ubatá", "ibatá", "zibatá"],
    "abata": ["İSTE", "λόγος", "sing"],
    "כָּתַב": ["כָּתַבְתִּי", "كَتَبْتُ", "किताब"],
    MARKUP: [MARKUP, "x", "y"],
}
CELLS = [
    Filled(lemma, f"V;PST;{person}", form, status if lemma == "batá" else "attested")
    for lemma, forms in FORMS.items()
    for person, form, status in zip("123", forms, ["attested", "predicted", "doubtful"], strict=True)
]


@pytest.fixture
def opened(browser, tmp_path):
    """Write a conjugator and open it on a phone, which must end with no error and no request for anything."""
    page, faults = browser.new_page(viewport={"width": 320, "height": 568}, offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def open_page(cells=CELLS, **options):
        share(cells, tmp_path / "words.html", **options)
        page.goto((tmp_path / "words.html").as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def search(page, query):
    page.fill("#search", query)
    return page.locator("#results b").all_inner_texts()


def read(page, query):
    search(page, query)
    page.press("#search", "Enter")
    page.wait_for_selector("#word")


def test_search_forgives_accents_and_tones_and_puts_the_closest_first(opened):
    page = opened(glosses={"batá": "to sing loudly"})
    expected = {
        "bata": ["batá", "bàta", "abata"],
        "ba\u0300ta": ["bàta", "batá", "abata"],
        "sing": ["abata", "batá"],
        " LOUDLY ": ["batá"],
        **{query: ["bàta"] for query in ("nko", "ŋkɔ", "ntyan", "nty'an21", "mala", "˧˥")},
        **{query: ["abata"] for query in ("iste", "λογοσ")},
        **{query: ["כָּתַב"] for query in ("כתבתי", "كتبت", "किताब")},
        **{query: [] for query in ("कताब", "zibata", ".*", "xy")},
    }
    assert {query: search(page, query) for query in expected} == expected
    assert page.is_visible("#nothing")


def test_a_form_leads_to_its_paradigm_and_back(opened):
    page = opened(wording=ConjugatorWording(label={"V PST": "Past", "2": "you"}))
    read(page, "ntyan")
    assert page.is_hidden("#index")
    assert page.locator("#word .form").all_inner_texts() == FORMS["bàta"]
    assert page.inner_text("caption") == "Past"
    assert page.inner_text(".found").split() == ["you", "ntyʔan²¹"]
    assert page.is_hidden("#guesses")
    page.go_back()
    page.wait_for_selector("#index")
    assert page.locator("#results .form").all_inner_texts() == ["ntyʔan²¹"]


def test_guesses_are_marked_in_words_wherever_they_show(opened):
    page = opened(guesses=True)
    search(page, "zibata")
    assert "≈? doubtful guess" in page.inner_text("#results")
    read(page, "zibata")
    shown = [" ".join(text.split()) for text in page.locator("td").all_inner_texts()]
    assert shown == ["ubatá", "ibatá ≈ guess", "zibatá ≈? doubtful guess"]
    assert page.is_visible("#guesses")


def test_markup_stays_text_and_fits_the_screen(opened):
    wording = ConjugatorWording(title=MARKUP, search=f'">{MARKUP}', doubtful=MARKUP, label={"1": MARKUP})
    page = opened(glosses={MARKUP: MARKUP}, wording=wording)
    read(page, "<img")
    assert page.inner_text("#word").count(MARKUP) == 4
    assert (page.title(), page.locator("img").count()) == (MARKUP, 0)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_right_to_left_wording_turns_the_page_but_not_the_ipa(opened):
    page = opened(wording=ConjugatorWording(title="מילים"))
    read(page, "nko")
    assert page.locator("th").first.bounding_box()["x"] > page.locator("td").first.bounding_box()["x"]
    assert page.locator("#word .form:dir(ltr)").count() == 3


def test_two_thousand_lemmas_are_searched_at_once_and_listed_a_few_at_a_time(opened):
    lemmas = [f"{number:04}".translate(str.maketrans("0123456789", "ptkbdgmnsl")) for number in range(2000)]
    tags = [f"T{number // 4};{number % 4 + 1}" for number in range(100)]
    page = opened([Filled(lemma, tag, f"{lemma}á{tag}", "attested") for lemma in lemmas for tag in tags])
    assert search(page, "tlllat") == ["tlll"]
    slowest = page.evaluate("""Math.max(...["a", "tl", "zzz"].map((query) => {
        const box = document.getElementById("search"), start = performance.now();
        box.value = query;
        box.dispatchEvent(new Event("input"));
        return performance.now() - start;
    }))""")
    assert slowest < 1000
    assert len(search(page, "a")) == 50
    page.click("#more")
    assert page.locator("#results a").count() == 100
