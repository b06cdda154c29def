import re

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert>"


def test_a_misread_file_is_corrected_before_it_is_used(server, visit):
    user = visit(server)
    user.upload(
        "fiiller.csv",
        "a,b,c\ngelmek,geldi,PST\nşaşmak,şaştı,PST\nşaşmak,x,FUT\ngelmek,gelecek,FUT\n".encode("cp1254"),
    )
    expect(user.page.locator(".problem")).to_contain_text(
        re.compile(r"^fiiller.csv, line 3: .*choose it below")
    )
    expect(user.button("Use this table")).to_be_disabled()
    user.page.get_by_label("Encoding").select_option("cp1254")
    expect(user.page.locator(".listing").last).to_contain_text("şaştı")
    for number, role in enumerate(["lemma", "form", "tags"], 1):
        user.page.get_by_label(f"Column {number}").select_option(role)
    user.page.get_by_label("no such form").fill("x")
    user.keys.press("Tab")
    expect(user.page.locator(".notes")).to_contain_text("'x' as a cell that does not exist")
    user.button("Use this table").click()
    expect(user.page.locator(".sheet .none")).to_have_text("x")
    expect(user.page.locator(".sheet")).to_contain_text("şaştı")


def test_an_empty_grid_grows_by_typing_and_pasting(server, visit):
    user = visit(server)
    user.button("Start an empty grid").click()
    user.page.get_by_label("Lemmas, one").fill("walk\ntalk")
    user.page.get_by_label("Cells, one").fill("PST")
    user.button("Create").click()
    user.type(1, 2, "walked")
    expect(user.cell(2, 2)).to_have_text(re.compile(r"≈\??talked"))
    user.button("+ Columns").click()
    user.page.get_by_label("The tags").fill("PRS")
    user.button("Add").click()
    expect(user.cell(1, 3)).to_be_focused()
    user.cell(2, 0).click()
    user.clipboard("paste", "talk\tspeak\ttalked\ttalks\r\njump\tleap\t\t\r\n")
    expect(user.cell(3, 3)).to_have_text(re.compile(r"≈\??jumps"))
    user.cell(3, 3).click()
    user.button("Remove column").click()
    expect(user.cell(3, 3)).to_have_count(0)
    user.button("Undo").click()
    expect(user.cell(2, 3)).to_have_text("talks")
    user.go("Start")
    user.button("Remove").click()
    user.page.locator("dialog .primary").click()
    expect(user.page.get_by_role("link", name="Verbs")).to_have_count(0)
    assert len(list(server.folder.glob("removed/tables/*"))) == 1


def test_markup_stays_text_on_every_screen(server, visit):
    user = visit(server)
    user.button("Open the example").wait_for()
    rows = [
        ["lemma", "gloss", "PST", "PRS"],
        *([stem, MARKUP, f"{stem}ed", f"{stem}s"] for stem in (MARKUP, "walk")),
    ]
    user.clipboard("paste", "\n".join(map("\t".join, [*rows, [f"{MARKUP}t", "", "", f"{MARKUP}ts"]])))
    expect(user.page.locator(".listing").first).to_contain_text(MARKUP)
    user.button("Use this table").click()
    user.cell(3, 2).click()
    expect(user.page.locator(".parallels")).to_contain_text(MARKUP)
    user.button("Rename column").click()
    user.page.get_by_label("Tags", exact=True).fill(MARKUP)
    user.keys.press("Enter")
    expect(user.page.locator(".ag-header")).to_contain_text(MARKUP)
    assert user.page.locator("main img").count() == 0
    user.go("Ask")
    expect(user.page.locator(".questions")).to_contain_text(MARKUP)
    user.go("Look up")
    user.page.get_by_label("Form").fill(f"{MARKUP}ed")
    expect(user.page.locator(".readings")).to_contain_text(MARKUP)
    assert user.page.locator("main img").count() == 0


def test_the_start_tab_leaves_a_preview(server, visit):
    user = visit(server)
    user.upload("verbs.csv", "lemma,gloss,PST\nwalk,stroll,walked\n")
    expect(user.page.locator(".notes")).to_contain_text("no forms or tags from the columns 'gloss'")
    user.go("Start")
    expect(user.button("Open the example")).to_be_visible()


def test_the_address_of_a_removed_table_leads_to_the_start_and_says_why(server, visit):
    server.request("DELETE", f"api/tables/{(table := server.example())}")
    user = visit(server, "paradigms", table)
    expect(user.button("Open the example")).to_be_visible()
    expect(user.alerts).to_contain_text("no such table")


def test_raised_tone_numbers_are_searched_for_on_the_line(server, visit):
    user = visit(server)
    user.upload("tones.csv", "lemma,HAB\nka,nka¹²\nti,nka⁴³\n")
    user.button("Use this table").click()
    user.page.get_by_label("Search").fill("nka43")
    expect(user.page.locator(".sheet .attested")).to_have_text(["nka⁴³"])
