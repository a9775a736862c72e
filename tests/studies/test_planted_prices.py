"""`price` finds planted cards, with players that it really trains. `make prices` runs these."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import simkit
from tests.studies.stall import DIE

STALL = str(Path(__file__).with_name("stall.py"))
WINDFALL = {"copies": 10, "kind": "action", "cost": 2, "effect": "coins 4; actions 1"}
DUD = {"copies": 10, "kind": "action", "cost": 7, "effect": "draw 1"}
FLORIN = {"copies": 40, "kind": "money", "cost": 3, "effect": "coins 2"}

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("write")]


class Interrupted(KeyboardInterrupt):
    pass


def test_a_small_game_is_priced_at_its_exact_worth_and_resumes():
    def stop_in_the_search(label, *_):
        if label.startswith("cards.star.cost=") and "without" in label:
            raise Interrupted

    options = {"effort": 0.04, "games": 5000, "threads": 1, "out": "study"}
    with pytest.raises(KeyboardInterrupt):
        simkit.price(STALL, progress=stop_in_the_search, **options)
    stored = {file: file.stat().st_mtime_ns for file in Path("study").rglob("*.parquet")}
    assert "partial" in simkit.report("study").findings[0]

    report = simkit.price(STALL, **options)
    assert stored and all(file.stat().st_mtime_ns == then for file, then in stored.items())
    assert not list(Path("study").rglob("*.npz"))
    star, ruby, junk = (report.cards[card] for card in ("star", "ruby", "junk"))
    assert (star["verdict"], ruby["verdict"], junk["verdict"]) == ("mandatory", "sound", "ignored")
    assert star["low"] > 3 and star["checked"] != "mandatory" and ruby["substitute"] == "garnet"
    assert simkit.show(report.scenario_file).scenario.attributes["star"]["cost"] == star["suggested"]

    # A star and three gems score 15 more than four gems.
    rolls = [own - 15 - other for own in range(DIE) for other in range(DIE)]
    exact = 0.5 - sum((lead > 0) + (lead == 0) / 2 for lead in rolls) / len(rolls)
    rows = report.estimates.query("variant == 'as written' and of == 'star'").set_index("metric")
    assert rows.estimate["ban_cost"] == pytest.approx(exact, abs=rows.high["ban_cost"] - rows.low["ban_cost"])
    assert rows.estimate["gained"] == pytest.approx(1, abs=0.01)
    assert rows.estimate["win_when_gained"] == pytest.approx(0.5, abs=0.01)


def test_a_card_that_is_far_too_cheap_is_mandatory_and_the_others_are_not_repriced_for_it():
    report = simkit.price({"game": "deck-builder", "cards": {"windfall": WINDFALL, "dud": DUD}})
    windfall, crown = report.cards["windfall"], report.cards["crown"]
    assert windfall["verdict"] == "mandatory" and windfall["low"] > 2
    assert report.cards["dud"]["verdict"] == "ignored"
    assert (crown["crowded_out_by"], crown["suggested"]) == ("windfall", None)


def test_a_dud_is_ignored_and_a_twin_is_sound():
    """They have a sheet of their own, since beside the windfall nobody buys money at all."""
    cards = simkit.price({"game": "deck-builder", "cards": {"dud": DUD, "florin": FLORIN}}).cards
    assert cards["dud"]["verdict"] == "ignored"
    assert (cards["florin"]["verdict"], cards["florin"]["substitute"]) == ("sound", "shilling")


def test_the_default_sheet_takes_under_ten_minutes_on_two_cores(monkeypatch, tmp_path):
    """From an empty cache. Run it on an idle machine."""
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    started = time.monotonic()
    subprocess.run([sys.executable, "-m", "simkit", "price", "deck-builder", "--threads", "2"], check=True)
    seconds = time.monotonic() - started
    print(f"Pricing the default sheet took {seconds:.0f} seconds.")
    assert seconds <= 600
