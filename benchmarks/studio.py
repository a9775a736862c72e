"""The studio in Chromium, against `simkit run` with 1,000 games: Tough Luck, warm"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import run_command, show_goal, show_ratio, show_spread

ROUNDS, CHANGES = 15, 1000
SETTLING = 200  # changes before the first reading, while the allocator's pools fill
_FACE_DOWN = cycle([5, 3, 6, 4])
_BROWSERS = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")

# Moves a slider, and times the frames that have the first new figures, all the games, and the final minutes.
_CHANGE = """async ([value, toTheEnd]) => {
    const figures = document.querySelector(".figures"), before = Number(figures.dataset.revision);
    const drawn = (isEnough) => new Promise((resolve) => {
        const look = () => {
            const { revision, state, games } = figures.dataset;
            if (Number(revision) === before || state === "stale" || !isEnough(Number(games), state)) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - started) / 1000)));
        };
        const watcher = new MutationObserver(look);
        watcher.observe(figures, { attributes: true });
    });
    const slider = document.getElementById("rules.face_down"), started = performance.now();
    slider.value = value;
    for (const event of ["input", "change"]) slider.dispatchEvent(new Event(event, { bubbles: true }));
    const stages = [() => true, (games) => games === 100000, (_, state) => state === "final"];
    return Promise.all(stages.slice(0, toTheEnd ? 3 : 1).map(drawn));
}"""


@contextmanager
def open_studio() -> Iterator[tuple[Page, psutil.Process]]:
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not chromium:
        sys.exit("this benchmark needs Chromium, which `make test` installs")
    command = [sys.executable, "-m", "simkit", "studio", "tough-luck", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            page = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()
            page.goto(server.stdout.readline().decode().strip())
            page.wait_for_selector(".figures[data-state=final][data-games='100000']", timeout=300_000)
            yield page, psutil.Process(server.pid)
        finally:
            server.send_signal(signal.SIGTERM)


def megabytes(page: Page, server: psutil.Process) -> tuple[float, float]:
    """Of the server with its workers, and of the page's objects."""
    page.evaluate(_CHANGE, [next(_FACE_DOWN), True])
    page.request_gc()
    heap = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")["usedSize"]
    return sum(each.memory_info().rss for each in (server, *server.children())) / 1e6, heap / 1e6


def main() -> None:
    def short_run() -> float:
        with tempfile.TemporaryDirectory() as scratch:
            return run_command("run", "tough-luck", "--games", 1000, "--out", Path(scratch)).seconds

    with open_studio() as (page, server):
        short_run()
        rounds = [(short_run(), *page.evaluate(_CHANGE, [next(_FACE_DOWN), True])) for _ in range(ROUNDS)]
        runs, firsts, wholes, finals = zip(*rounds, strict=True)
        show_spread("`simkit run`, 1,000 games", runs, "s")
        show_spread("from a change to the first chart", firsts, "s")
        show_spread("from a change to 100,000 games", wholes, "s")
        show_spread("and to minutes that rest on the whole detail sample", finals, "s")
        show_ratio("time to the first chart against that run", firsts, runs, 0.2, at_most=True)
        show_ratio("time to 100,000 games against that run", wholes, runs, 0.5, at_most=True)

        sizes = []
        for changes in (SETTLING, CHANGES):
            for change in range(changes):  # most are overtaken by the next, as in a drag
                page.evaluate(_CHANGE, [next(_FACE_DOWN), change % 10 == 0])
            sizes.append(megabytes(page, server))
        for name, (before, after) in zip(
            ("server and workers", "page"), zip(*sizes, strict=True), strict=True
        ):
            print(f"  memory of the {name}: {before:.1f} MB, then {after:.1f} MB")
            show_goal(f"the same after {CHANGES:,} more changes", [after / before], 1.1, True, "x")
