import re

import pytest
from playwright.sync_api import expect

AGLAMAK, BAKMAK, BILMEK, KALMAK = 1, 2, 3, 14
PST_1SG, PST_2SG, PST_3SG, PST_2PL = 2, 3, 4, 6


@pytest.fixture
def user(server, visit):
    user = visit(server, "paradigms", server.example())
    expect(user.cell(AGLAMAK, PST_1SG)).to_have_text("≈ağladım")
    return user


def test_a_correction_updates_the_other_guesses_and_is_undone(user):
    expect(user.page.locator("#accuracy")).to_contain_text(re.compile(r"9\d% right on \d+ hidden forms"))
    doubtful = user.cell(KALMAK, PST_2PL).locator(".doubtful").inner_text()
    assert doubtful.startswith("≈?")
    user.cell(KALMAK, PST_2PL).click()
    expect(user.page.locator("aside")).to_contain_text(
        re.compile(r"Doubtful guess, \d+% likely.*From kal.*Runners-up")
    )
    user.cell(BAKMAK, PST_2PL).click()
    user.keys.type("baktınız\n")
    expect(user.cell(BAKMAK, PST_2PL).locator(".attested")).to_have_text("baktınız")
    expect(user.cell(KALMAK, PST_2PL)).to_contain_text("kaldınız")
    expect(user.cell(BILMEK, PST_2PL)).to_be_focused()
    user.keys.press("Control+z")
    expect(user.cell(KALMAK, PST_2PL)).to_have_text(doubtful)
    user.keys.press("Control+Shift+z")
    expect(user.cell(BAKMAK, PST_2PL)).to_have_text("baktınız")


def test_fast_typing_loses_nothing(user):
    user.cell(AGLAMAK, PST_1SG).click()
    for text, key in [("one", "Tab"), ("two", "Enter"), ("three", "ArrowDown"), ("four", "Shift+Tab")]:
        user.keys.type(text)
        user.keys.press(key)
    user.keys.type("five and slowly\n", delay=40)  # while the guesses around it change
    typed = {(1, 2): "one", (1, 3): "two", (2, 3): "three", (3, 3): "four", (3, 2): "five and slowly"}
    for place, text in typed.items():
        expect(user.cell(*place).locator(".attested")).to_have_text(text)


def test_a_key_acts_on_the_cell_that_the_key_before_it_reached(user):
    user.cell(AGLAMAK, PST_3SG).click()
    user.page.evaluate("""for (const key of ["ArrowDown", "Delete"])
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))""")
    expect(user.cell(BAKMAK, PST_3SG)).to_contain_text("≈")
    expect(user.cell(AGLAMAK, PST_3SG)).to_have_text("ağladı")


def test_a_guess_is_accepted_only_on_purpose(user):
    user.cell(AGLAMAK, PST_1SG).click()
    for key in ("Enter", "Enter", "x", "Escape", "ArrowUp", "Alt+j", "Tab"):
        user.keys.press(key)
    user.cell(AGLAMAK, PST_2PL).click()
    runner_up = user.page.locator(".runner .vernacular").first.inner_text()
    expect(user.button("Undo")).to_be_disabled()
    user.button("Use").click()
    expect(user.cell(AGLAMAK, PST_2PL).locator(".accepted")).to_have_text(runner_up)
    user.cell(AGLAMAK, PST_1SG).click()
    user.keys.press("Shift+ArrowRight")
    user.keys.press("Shift+ArrowDown")
    expect(user.page.locator(".sheet .selected")).to_have_count(4)
    user.keys.press("Control+Enter")
    expect(user.page.locator(".legend")).to_contain_text("4 accepted")
    expect(user.cell(BAKMAK, PST_2SG).locator(".attested")).to_have_text("baktın")
    user.cell(BILMEK, PST_3SG).click(modifiers=["Shift"])
    expect(user.page.locator("aside h2")).to_have_text("9 cells selected")


def test_copied_guesses_keep_their_mark_and_pasted_cells_fill_a_block(user):
    user.cell(BAKMAK, PST_1SG).drag_to(user.cell(BILMEK, PST_2SG))
    expect(user.page.locator(".sheet .selected")).to_have_count(4)
    assert user.clipboard("copy") == "≈baktım\tbaktın\nbildim\t≈bildin"
    user.clipboard("paste", "a\t-\nb/c\t≈d\n")
    expect(user.cell(BAKMAK, PST_2SG).locator(".none")).to_have_text("–")
    expect(user.cell(BILMEK, PST_1SG)).to_have_text("b/c")
    user.keys.press("Delete")
    expect(user.cell(BILMEK, PST_1SG)).to_have_text(re.compile(r"≈\??bildim"))
    user.clipboard("paste", "a\n" * 40)
    expect(user.alerts).to_contain_text("Nothing was pasted")


def test_search_ignores_accents_and_tags_choose_the_columns(user):
    user.keys.press("Control+f")
    user.keys.type("dusm")
    expect(user.page.locator(".sheet .lemma")).to_have_text(["düşmek"])
    user.page.get_by_label("Columns with tags").fill("fut;1")
    expect(user.page.locator(".ag-header-cell-text")).to_have_text(
        ["Lemma", "Gloss", re.compile("FUT.+1SG"), re.compile("FUT.+1PL")]
    )
    user.page.get_by_label("Search").fill("")
    user.button("Next doubtful").click()
    expect(user.page.locator(".ag-cell-focus")).to_contain_text("≈?")


def test_stacked_marks_tones_other_directions_and_input_methods_are_kept(user):
    forms = ["ɛ̰̃́ː˥˩", "כָּתַבְתִּי", "𐐷e\u0301", "می\u200cروم"]
    for row, form in enumerate(forms, 1):
        user.type(row, PST_3SG, form)
    user.cell(5, PST_3SG).click()
    protocol = user.page.context.new_cdp_session(user.page)
    protocol.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Process", "windowsVirtualKeyCode": 229}
    )
    protocol.send("Input.imeSetComposition", {"text": "kaku", "selectionStart": 4, "selectionEnd": 4})
    user.keys.insert_text("書く")
    user.page.get_by_role("button", name="ğ", exact=True).click()
    user.keys.press("Enter")
    expect(user.cell(5, PST_3SG).locator(".attested")).to_have_text("書くğ")
    user.page.reload()
    for row, form in enumerate(forms, 1):
        assert user.cell(row, PST_3SG).locator(".attested").text_content() == form
    assert (
        user.cell(2, PST_3SG).locator(".form").evaluate("form => getComputedStyle(form).direction") == "rtl"
    )


def test_slips_are_mended_or_dismissed(user):
    user.go("Check")
    slip, other = (user.page.locator("tr", has_text=form) for form in ("çalşıyoruz", "döndun"))
    slip.get_by_role("button", name="Mend").click()
    expect(slip).to_contain_text("Mended")
    other.get_by_role("button", name="It’s right").click()
    expect(other).to_contain_text("Kept")
    user.page.reload()
    expect(user.page.locator(".suspects")).to_contain_text(re.compile("to look at|Nothing looks wrong"))
    assert slip.count() == other.count() == 0
    user.go("Look up")
    user.page.get_by_label("Form").fill("çalışıyoruz")
    expect(user.page.locator("tbody tr").first).to_contain_text(re.compile("çalışmak.*PROG.+1PL.*Attested"))
    user.button("Show").click()
    expect(user.page.locator(".ag-cell-focus")).to_have_text("çalışıyoruz")


def test_questions_are_printed_and_answered_in_place(user):
    user.go("Ask")
    lemmas = user.page.locator(".questions .lemma")
    expect(lemmas).to_have_count(25)
    asked = lemmas.all_inner_texts()
    user.page.get_by_label("Answer 1", exact=True).fill("cevap")
    user.keys.press("Enter")
    user.keys.type("-\n")
    user.page.locator("tbody tr").nth(2).get_by_role("button", name="Right").click()
    expect(user.page.get_by_text("Saved")).to_have_count(3)
    user.page.reload()
    expect(user.page.get_by_label("Answer 1", exact=True)).to_have_value("cevap")
    assert lemmas.all_inner_texts() == asked
    user.page.emulate_media(media="print")
    assert user.page.locator("nav").is_hidden() and lemmas.last.is_visible()


def test_exports_hold_guesses_only_if_asked(user):
    user.cell(AGLAMAK, PST_1SG).click()
    user.button("Accept").click()
    expect(user.page.locator(".legend")).to_contain_text("1 accepted")
    user.go("Share")
    expect(user.page.get_by_label("Format")).to_have_count(2)
    for menu in user.page.get_by_label("Format").all():
        menu.select_option("csv")
    assert "ağlamak,cry,ağladım,≈ağladın,ağladı" in user.download("Download the table").path().read_text(
        "utf-8"
    )
    user.page.get_by_label("Title").fill("Fiiller")
    for name in ("Download the word list", "Download the conjugator"):
        text = user.download(name).path().read_text("utf-8")
        assert "ağladım" in text and "ağladın" not in text
    user.page.reload()
    user.page.get_by_label("Include the guesses").last.check()
    text = user.download("Download the conjugator").path().read_text("utf-8")
    assert "Fiiller" in text and "ağladın" in text
