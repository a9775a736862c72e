"""`avoid` and `cards` in a game whose moves name their cards."""

from pathlib import Path

import pytest

import simkit
from simkit.testing import StackedGame

GAME = str(Path(__file__).with_name("market.py"))

pytestmark = pytest.mark.usefixtures("write")


def choices(strategy):
    return {StackedGame(GAME, set={"strategies": strategy}, seed=seed).choice() for seed in range(100)}


def test_a_card_is_avoided_in_whichever_detail_names_it():
    assert choices("random") - choices("random:avoid=gem") == {"buy gem", "pay 1 coin for gem"}
    assert "admire relic" in choices("random:avoid=relic")


def test_a_strategy_that_avoids_its_favourite_buys_the_next_best():
    assert choices("basic:avoid=gem") == {"buy coin"}


def test_each_card_has_its_own_price_use_and_verdict(blank_charts):
    report = simkit.cards(GAME, games=3000)
    rows = report.estimates[report.estimates.variant == "unchanged deck"].set_index(["metric", "of"])
    assert rows.index.is_unique
    value, use, chosen = (rows.estimate[metric] for metric in ("move_value", "move_use", "move_chosen"))
    assert {"gem", "coin", "pebble", "rat", "relic", "buy"} <= set(value.index) & set(use.index)
    assert (use["gem"], use["coin"], chosen["gem"], chosen["coin"]) == (4, 0, 1, 0)

    # Two coins for two gems cost 2 points, against the difference between two fair 12-sided dice.
    exact = sum((lead > 2) + (lead == 2) / 2 for lead in (a - b for a in range(12) for b in range(12))) / 144
    gem = rows.loc["move_value", "gem"]
    assert gem.estimate == pytest.approx(0.5 - exact, abs=gem.high - gem.low)
    assert gem.low > 0

    page = report.html.read_text("utf-8")
    advice = report.to_dict()["advice"]
    assert report.to_dict()["dead"] == [] and "is dead:" not in page
    assert {advice[card]["action"] for card in ("coin", "pebble", "rat", "relic")} == {"not tested"}
    assert "never chose" in advice["rat"]["reason"] and "never came up" in advice["relic"]["reason"]
    assert "simkit price" in report.findings[-1]


def test_a_card_on_offer_twice_is_one_chance_and_tallies_keep_their_columns():
    games = simkit.run(GAME, games=50, set={"strategies": "random:avoid=rat"}).table("detail_games")
    assert set(games["legal_card:rat"]) == {4}
    assert set(games["legal_card:relic"]) == set(games["bought:rat"]) == {0}
    assert games["bought:gem"].sum() > 0
