import os
import re
import subprocess
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from morphlab.web.jobs import Job

TRAINING_MS = 300_000


@pytest.fixture(scope="module")
def server(start, tiny):
    filler = ["model.filler.width=8", "model.filler.frames=20", "model.filler.epochs=1"]
    return start(
        *(f"--network={setting}" for setting in tiny), *(f"--filler={setting}" for setting in filler)
    )


def test_the_network_is_cancelled_and_then_trained_while_the_grid_is_edited(server, visit):
    user = visit(server, "paradigms", server.example())
    user.button("Train the network").click()
    user.button("Cancel").click()
    expect(user.page.locator(".job")).to_have_count(0)
    assert not list(server.folder.glob(".scratch/*")) + list(server.folder.glob("tables/*/network.json"))
    user.button("Train the network").click()
    user.type(2, 6, "baktınız")
    expect(user.cell(14, 6)).to_contain_text("kaldınız")
    expect(user.page.locator("#accuracy")).to_contain_text("with the network", timeout=TRAINING_MS)
    expect(user.cell(14, 6)).to_contain_text("kaldınız")
    expect(user.alerts).to_be_empty()


def test_texts_fill_frames_before_and_after_training(server, visit):
    user = visit(server, "frames", server.example())
    user.upload("scan.pdf", b"%PDF-1.4")
    expect(user.alerts).to_contain_text("scan.pdf")
    user.button("Add the example").click()
    user.page.get_by_label("Fill the blank with").select_option("lemma")
    user.button("Rank").click()
    expect(user.page.locator("tbody tr").first).to_contain_text(re.compile("ağl.*1PL"))
    user.button("Train the filler").click()
    expect(user.page.get_by_text("It has been trained on these texts.")).to_be_visible(timeout=TRAINING_MS)
    user.page.get_by_label("Fill the blank with").select_option("list")
    user.page.get_by_label("Words, one").fill("geldim\ngeldik")
    user.button("Rank").click()
    expect(user.page.locator("tbody .form")).to_have_text([re.compile("geldi[km]")] * 2)
    user.upload("more.txt", "Biz dün geldik.\n")
    expect(user.page.get_by_text("trained before the texts changed")).to_be_visible()
    assert sorted(path.name for path in server.folder.glob("texts/*")) == [
        "Example (Turkish sentences).txt",
        "more.txt",
    ]


def test_a_survey_goes_to_speakers_and_their_answers_come_back(start, visit, tmp_path):
    server = start()
    server.request("POST", "api/texts/example")
    user = visit(server, "surveys")
    user.page.get_by_label("Frames, one").fill("Dün biz ___.\nDün geldik.")
    user.button("Make the survey").click()
    expect(user.alerts).to_contain_text("Frame 2, 'Dün geldik.': The frame has no blank")
    user.page.get_by_label("Frames, one").fill("Dün biz ___.")
    user.page.get_by_label("Sentences for each").select_option("1")
    user.page.get_by_label("Title").fill("Nasıl?")
    user.page.get_by_label("The scale").fill("kötü\n\niyi")
    user.button("Make the survey").click()
    user.download("Download the page").save_as(tmp_path / "survey.html")
    expect(user.alerts).to_be_empty()
    phone = user.page.context.new_page()
    phone.goto((tmp_path / "survey.html").as_uri())
    expect(phone.get_by_role("heading", name="Nasıl?")).to_be_visible()
    phone.fill("#speaker", "S1")
    phone.click("#start")
    for rating in (3, 1, 2):
        phone.check(f"input[value='{rating}']")
        phone.click("#next")
    answers = phone.input_value("#text")
    user.upload("first.csv", answers)
    expect(user.page.locator(".figure b").first).to_have_text("1")
    user.upload("again.csv", answers + "\n")
    expect(user.alerts).to_contain_text("'S1' is given twice")
    user.button("Paste answers").click()
    user.page.get_by_label("The text that").fill(answers.replace("S1", "S2"))
    user.page.locator("dialog .primary").click()
    expect(user.page.locator(".figure b").nth(1)).to_have_text("1.00")
    assert sorted(user.page.locator(".share").all_inner_texts()) == ["1.0", "2.0", "3.0"]
    assert user.download("Download the results").suggested_filename == "Survey 1 results.xlsx"


def test_a_job_that_fails_says_why(tmp_path):
    job = Job(tmp_path, partial(os.stat, "missing"), pytest.fail)
    job._follower.join()
    assert job.state == "failed" and "missing" in job.error


def test_a_job_ends_with_a_server_that_is_killed(tmp_path):
    script = """if True:
        import functools, pathlib, sys
        from morphlab.web.jobs import Job
        work = functools.partial(exec, "import time; print('began'); time.sleep(90); print('ended')")
        Job(pathlib.Path(sys.argv[1]), work, print)
    """
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE, env=unbuffered
    ) as server:
        assert server.stdout.readline() == b"began\n"
        server.kill()
        assert server.stdout.read() == b""  # which returns once the job too has let go of the pipe
