"""`make bench-workbench`: the workbench in Chromium, written to experiments/results/workbench.csv.

Times are by the clock, as a user would wait them, so run it on a quiet machine. The tables are generated.
"""

import csv
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from comparison import record, shown
from playwright.sync_api import Browser, Page, sync_playwright
from processes import MORPHLAB

from morphlab.data.morphology.turkish import PERSONS, TENSES, Cell, conjugate

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]
GUESS = ".sheet .predicted, .sheet .doubtful"
EDITS = 20
PAUSES = (0.3, 0.8, 1.1, 1.4)
"""Seconds between edits. After the longer ones, the page is busy with the guesses that are out of sight."""

# Clearing a form is the edit whose new guess is sure to show. It comes with all the others in sight.
UNTIL_GUESSED = """() => { window.waited = new Promise((resolve, reject) => {
  setTimeout(reject, 30_000, new Error("No guess came."));
  addEventListener("keydown", ({ target, timeStamp }) => new MutationObserver((_, observer) => {
    if (!target.querySelector(".predicted, .doubtful")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - timeStamp) / 1000)));
  }).observe(target, { childList: true, subtree: true }), { once: true, capture: true }); }); }"""
FRAME_TIMES = """async () => {
  const times = [];
  for (let last; times.length < 300; ) {
    const now = await new Promise(requestAnimationFrame);
    if (last) times.push(now - last);
    last = now;
    document.querySelector(".ag-grid-viewport").scrollBy(12, 36);
  }
  return times;
}"""


def figure(measure: str, value: float, unit: str = "s") -> dict:
    return shown({"measure": measure, "value": round(value, 2), "unit": unit})


def table(path: Path, lemmas: int, cells: int) -> Path:
    """Write a half-filled grid of made-up Turkish verbs."""
    random, verbs = Random(0), dict[str, None]()
    columns = [
        Cell(tense, who, negative) for negative in (False, True) for tense in TENSES for who in PERSONS
    ]
    while len(verbs) < lemmas:
        vowels, ending = random.choice([("aıou", "mak"), ("eiöü", "mek")])
        stem = "".join(
            random.choice("bçdgkmstyz") + random.choice(vowels) for _ in range(random.randint(1, 2))
        )
        verbs[stem + random.choice("klnrş") + ending] = None
    rows = [
        [verb, *(conjugate(verb, cell)[:-1] * (random.random() < 0.5) for cell in columns[:cells])]
        for verb in verbs
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["lemma", *(cell.tags for cell in columns[:cells])], *rows])
    return path


@contextmanager
def workbench(browser: Browser, project: Path) -> Iterator[tuple[Page, float]]:
    """Yield the page, and the time at which the command was given."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.set_default_timeout(120_000)
        start, command = perf_counter(), [MORPHLAB, "workbench", project, "--no-browser"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                page.goto(server.stdout.readline())
                yield page, start
            finally:
                server.terminate()


def seen(page: Page, selector: str, start: float) -> float:
    """Return the seconds from `start` until an element is there."""
    page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
    return perf_counter() - start


def open_table(page: Page, path: Path) -> None:
    page.set_input_files("input[type=file]", path)
    page.get_by_role("button", name="Use this table").click()


def edits(page: Page, when: str) -> list[dict]:
    waits = []
    for number in range(EDITS):
        page.wait_for_timeout(1000 * PAUSES[number % len(PAUSES)])
        page.locator(".sheet .attested").nth(number).click()
        page.evaluate(UNTIL_GUESSED)
        page.keyboard.press("Delete")
        waits.append(page.evaluate("window.waited"))
        page.keyboard.press("Control+z")
    measure = f"200 by 50: new guesses after an edit{when}"
    return [figure(f"{measure}, median", median(waits)), figure(f"{measure}, slowest", max(waits))]


def small(browser: Browser, folder: Path) -> list[dict]:
    path = table(folder / "small.csv", 200, 50)
    with workbench(browser, folder / "small") as (page, start):
        rows = [figure("first screen of a new project", seen(page, ".drop", start))]
        open_table(page, path)
        seen(page, GUESS, start)
    with workbench(browser, folder / "small") as (page, start):
        rows.append(
            figure("200 by 50: first screen of a saved project", seen(page, ".sheet .attested", start))
        )
        rows.append(figure("200 by 50: its guesses", seen(page, GUESS, start)))
        rows += edits(page, "")
        page.get_by_role("button", name="Train the network").click()
        page.get_by_text("Network: training").wait_for()
        rows += edits(page, " while training")
        if not page.locator(".job").count():
            raise SystemExit("The training ended before the edits did.")
    return rows


def large(browser: Browser, folder: Path) -> list[dict]:
    path = table(folder / "large.csv", 2000, 100)
    with workbench(browser, folder / "large") as (page, _):
        page.locator(".drop").wait_for()
        start = perf_counter()
        open_table(page, path)
        rows = [
            figure("2,000 by 100: from choosing the file to the grid", seen(page, ".sheet .attested", start))
        ]
        rows.append(figure("2,000 by 100: its guesses", seen(page, GUESS, start)))
        times = page.evaluate(FRAME_TIMES)
        rows.append(figure("2,000 by 100: a frame of scrolling, median", median(times), "ms"))
        rows.append(
            figure("2,000 by 100: a frame of scrolling, 95th percentile", quantiles(times, n=20)[-1], "ms")
        )
    with workbench(browser, folder / "large") as (page, start):
        rows.append(
            figure("2,000 by 100: first screen of a saved project", seen(page, ".sheet .attested", start))
        )
    return rows


def reviews(browser: Browser, folder: Path, lemmas: int) -> list[dict]:
    """Time Check, Ask and Look up, from the moment that a new table shows its first guesses."""
    path, rows = table(folder / f"{lemmas}.csv", lemmas, 50), []
    with workbench(browser, folder / str(lemmas)) as (page, _):
        open_table(page, path)
        seen(page, GUESS, 0)
        for screen, result in ("Check", ".suspects"), ("Ask", ".questions"), ("Look up", ".readings"):
            start = perf_counter()
            page.get_by_role("link", name=screen, exact=True).click()
            if screen == "Look up":
                page.get_by_label("Form").fill("zıplıyoruz")
            waited = seen(page, f"{result} :is(table, .empty)", start)
            rows.append(figure(f"{lemmas:,} by 50: {screen}", waited))
    return rows


def main() -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom the sandbox does not start
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(
            executable_path=chromium, args=FLAGS, chromium_sandbox=not is_root
        )
        rows = small(browser, Path(folder)) + large(browser, Path(folder))
        for lemmas in 200, 2000:
            rows += reviews(browser, Path(folder), lemmas)
        record("workbench.csv", rows)


if __name__ == "__main__":
    main()
