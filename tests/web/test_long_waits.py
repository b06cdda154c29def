import re
from itertools import product

import pytest
from playwright.sync_api import expect

STEMS = ["".join(letters) for letters in product("bdgkmnpst", "aeiou", "lmnrs", "aeiou")]
ENDINGS = ["di", "din", "dik", "diler", "yor", "yorum", "yoruz", "cek", "cekler", "mis"]


def held(user, name):
    """Keep the page's requests of that name waiting, in the list that is returned."""
    routes = []
    user.page.route(lambda url: name in url, lambda route: routes.append(route))
    return routes


@pytest.mark.parametrize(("screen", "name"), [("Check", "/suspects"), ("Ask", "/questions?")])
def test_a_long_wait_is_counted_and_goes_on_behind_another_screen(server, visit, screen, name):
    user = visit(server, "lookup", server.example())
    routes = held(user, name)
    user.go(screen)
    expect(user.page.locator(".waiting")).to_contain_text("seconds so far")
    user.go("Paradigms")
    expect(user.cell(2, 6)).to_contain_text("≈")
    user.go(screen)
    expect(user.page.locator(".waiting")).to_contain_text("seconds so far")
    (route,) = routes
    route.continue_()
    expect(user.page.locator("tbody .lemma").first).to_be_visible()


def test_guesses_out_of_sight_wait_for_a_check(server, visit):
    user = visit(server, "frames")
    checks, guesses = held(user, "/suspects"), held(user, "/guesses")
    user.page.goto(f"{server.address}#check/{server.example()}")
    expect(user.page.locator(".waiting")).to_contain_text(re.compile(r"([3-9]|\d\d) seconds so far"))
    assert not guesses
    with user.page.expect_request("**/guesses"):
        checks[0].continue_()


def test_a_large_table_keeps_its_check_without_the_edited_cells_until_it_is_checked_again(server, visit):
    rows = [[stem, *(stem + ending for ending in ENDINGS)] for stem in STEMS]
    rows[0][5], rows[1][6] = "balayyor", "baleyorrum"
    user = visit(server)
    user.upload("large.csv", "\n".join(map(",".join, [["lemma", *(f"V;C{i}" for i in range(10))], *rows])))
    user.button("Use this table").click()
    user.cell(1, 2).wait_for()
    user.go("Check")
    found = user.page.locator("tbody .lemma")
    expect(found).to_have_count(2)
    user.go("Paradigms")
    user.type(1, 6, "balayor")
    user.type(3, 2, "baliddi")
    user.go("Check")
    expect(found).to_have_text(["bale"])
    user.button("Check again").click()
    expect(found).to_have_count(2)
    expect(user.button("Check again")).to_be_hidden()
