import resource
import sqlite3
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from morphlab.web.app import _explain


def test_a_confirmed_edit_survives_a_kill_and_a_later_one_is_refused_aloud(start, visit):
    server = start()
    user = visit(server, "paradigms", table := server.example())
    user.type(1, 2, "saved")
    expect(user.cell(1, 2).locator(".attested")).to_have_text("saved")
    server.kill()
    user.type(1, 2, "lost")
    expect(user.alerts).to_contain_text("lost\u2069” was not saved. The workbench has stopped.")
    expect(user.cell(1, 2)).to_have_text("saved")
    expect(visit(start(folder=server.folder), "paradigms", table).cell(1, 2)).to_have_text("saved")


def test_a_second_tab_overwrites_nothing(server, visit):
    table = server.example()
    first, second = (visit(server, "paradigms", table) for _ in range(2))
    second.cell(1, 2).wait_for()
    first.type(1, 2, "first")
    expect(second.alerts).to_contain_text("changed in another tab")
    second.type(1, 2, "second")
    expect(second.alerts).to_contain_text("was not saved")
    second.button("Reload").click()
    expect(second.cell(1, 2)).to_have_text("first")
    expect(first.alerts).to_be_empty()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_an_edit_that_the_disk_refuses_is_not_shown_as_saved(server, visit):
    user = visit(server, "paradigms", server.example())
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    try:
        user.type(1, 4, "refused")
        expect(user.alerts).to_contain_text("was not saved. The project could not be read or saved")
        expect(user.cell(1, 4)).to_have_text("ağladı")
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    user.type(1, 4, "taken")
    expect(user.cell(1, 4).locator(".attested")).to_have_text("taken")
    expect(user.alerts).to_be_empty()


def test_a_full_disk_is_called_that():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.Error) as full:
        database.execute("CREATE TABLE entries (form)")
    database.close()
    assert b"The disk is full" in _explain(SimpleNamespace(), full.value).body
