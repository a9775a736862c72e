"""Every kind of report in a real browser. Screenshots are left in each test's temporary folder."""

import pytest

import simkit

WIDTHS = {"phone": 360, "desktop": 1280}
LONG_NAME = "<script>alert(1)</script> " + "W" * 80


def run_report(game, games, **settings):
    return simkit.report(simkit.run(game, games=games, set=settings))


TARGETS = {"game": "tough-luck", "targets": {"turns_mean": {"min": 100}, "pickups_mean": {"max": 14}}}

REPORTS = {
    "check": lambda: simkit.check(TARGETS, games=500),
    "tune": lambda: simkit.tune({**TARGETS, "tune": {"rules.face_down": "2..8", "cards.clear": [2, 4, 8]}}),
    "one-player": lambda: run_report("trump-the-loser", 2000, players=1),
    "two-players": lambda: run_report("royal-hush", 2000, players=2),
    "twelve-players": lambda: run_report("tough-luck", 2000, players=12),
    "ten-games": lambda: run_report("tough-luck", 10, name=LONG_NAME),
    "compare": lambda: simkit.compare(
        "tough-luck", {"game": "tough-luck", "name": LONG_NAME, "players": 3}, games=2000
    ),
    "audit": lambda: simkit.audit("tough-luck", minutes=0.1, games=200),
    "skill": lambda: simkit.skill("tough-luck", games=400),
    "cards": lambda: simkit.cards("tough-luck", games=300),
    "sweep-line": lambda: simkit.sweep("tough-luck", vary={"rules.face_down": [2, 4, 6]}, games=500),
    "sweep-map": lambda: simkit.sweep(
        "tough-luck", vary={"rules.face_down": [4, 12], "players": [2, 8]}, games=500
    ),
    "sweep-many": lambda: simkit.sweep(
        "tough-luck",
        vary={"rules.face_down": [4, 5], "players": [2, 3], "rules.after_burn": ["next", "same"]},
        games=200,
    ),
}

FAULTS = """() => [
    ...(document.documentElement.scrollWidth > window.innerWidth ? ["the page scrolls sideways"] : []),
    ...[...document.images].filter(image => !image.naturalWidth).map(() => "a chart does not load"),
    ...[...document.images].filter(image => image.alt.length < 20).map(() => "a chart has no text"),
    ...[...document.querySelectorAll("a[href^='#']")]
        .filter(link => !document.getElementById(link.hash.slice(1)))
        .map(link => `${link.hash} leads nowhere`),
    ...[...document.scripts].filter(script => script.text.includes("alert")).map(() => "a name is run"),
]"""


def opened(browser, address, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("data:", address)) or faults.append(sent.url))
    page.goto(address)
    return page, faults


@pytest.mark.parametrize("kind", REPORTS)
def test_a_report_opens_cleanly_at_both_widths(browser, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    address = REPORTS[kind]().html.resolve().as_uri()
    for device, width in WIDTHS.items():
        page, faults = opened(browser, address, width)
        page.screenshot(path=tmp_path / f"{device}.png", full_page=True)
        page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
        assert faults + page.evaluate(FAULTS) == []
        assert page.locator("h1").is_visible()
        page.close()


def test_a_notebook_shows_a_run_with_its_tables_and_charts(browser, tmp_path):
    run = simkit.run({"game": "tough-luck", "name": LONG_NAME}, games=500, out=tmp_path / "run")
    cells = run._repr_html_() + simkit.show("tough-luck")._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8><p id=own>A cell</p>{cells}", "utf-8")
    page, faults = opened(browser, (tmp_path / "notebook.html").as_uri(), 1000)
    report = page.frame_locator("iframe")
    assert report.locator("h1").inner_text() == LONG_NAME
    assert report.locator("img").count() >= 2
    assert report.locator("table").count() >= 2
    assert "face_down" in page.locator("table").first.inner_text()
    assert faults == []
