"""A change that the players never met is "not tested", in every kind of report."""

import pytest

import simkit

pytestmark = pytest.mark.usefixtures("write", "blank_charts")

# At 6 coins this player takes a Crown instead, and so plays exactly like its rival.
BUYER = {"game": "deck-builder", "strategies": ["money:card=library", "money"], "rotate": True}
DEAR = {"game": "deck-builder", "name": "dear", "cards": {"library": {"cost": 6}}}
NEVER_BOUGHT = "the players never choose to buy “library”"


def test_a_rule_that_nobody_uses_is_not_much_the_same():
    other = {"game": "tough-luck", "name": "pick-up", "rules": {"voluntary_pickup": True}}
    compared = simkit.compare("tough-luck", other, games=1000, set={"detail": 100})
    assert compared.findings[0].startswith("pick-up (rules.voluntary_pickup switched on) was not tested.")
    page = compared.markdown.read_text("utf-8")
    assert "much the same" not in page.partition("How was it measured?")[0].lower()
    assert [variant["tested"] for variant in compared.to_dict()["variants"]] == [False]

    used = simkit.compare("tough-luck", other, games=1000, set={"detail": 100, "strategies": "random"})
    assert [variant["tested"] for variant in used.to_dict()["variants"]] == [True]
    assert "not tested" not in " ".join(used.findings)


def test_a_price_that_nobody_pays_is_not_tuned_to():
    tuned = simkit.tune(
        {
            **BUYER,
            "targets": {"strategy_win_share": {"min": 0.45, "max": 0.55}},
            "tune": {"cards.library.cost": [5, 6]},
        },
        games=3000,
    )
    assert tuned.verdict != "met" and tuned.changes != {"cards.library.cost": 6}
    assert tuned.to_dict()["not_tested"] == [{"cards.library.cost": 6}]
    assert f"Not tested with the cost of “library” at 6: there {NEVER_BOUGHT}" in " ".join(tuned.findings)


def test_a_sweep_of_a_cost_leads_with_its_buyer_and_marks_the_prices_that_nobody_pays():
    swept = simkit.sweep(BUYER, vary="cards.library.cost=4..7", games=1000, set={"detail": 100})
    assert swept.findings[0].startswith("Games won by money (card library): ")
    assert "at 6" not in swept.findings[0]
    assert swept.findings[1] == f"Not tested with the cost of “library” at 6 and 7: there {NEVER_BOUGHT}."
    assert list(swept.cells.tested) == [True, True, False, False]


def test_a_sweep_of_a_card_that_nobody_buys_claims_nothing_of_the_seats():
    swept = simkit.sweep("deck-builder", vary="cards.library.cost=3,4", games=200)
    assert swept.findings[0] == f"Changing the cost of “library” was not tested: {NEVER_BOUGHT}."
    assert not any("seat 1" in finding.lower() or "fairest" in finding for finding in swept.findings)
    assert swept.findings[-1].endswith("--games 200 --set strategies=learned")


def test_a_comparison_tells_a_price_that_is_paid_from_one_that_is_not():
    prices = [{**BUYER, "name": f"at {cost}", "cards": {"library": {"cost": cost}}} for cost in (4, 5, 6)]
    compared = simkit.compare(*prices, games=500, set={"detail": 100})
    assert [variant["tested"] for variant in compared.to_dict()["variants"]] == [True, False]
    assert f"was not tested. In it, {NEVER_BOUGHT}" in compared.findings[1]


def test_a_run_and_a_check_say_that_a_changed_card_was_never_bought():
    run = simkit.run(DEAR, games=200)
    for outcome in (run, simkit.report(run), simkit.check(DEAR, games=200)):
        assert f"Your change to a card was not tested: {NEVER_BOUGHT}." in outcome.findings
    bought = simkit.run({**BUYER, "cards": {"library": {"cost": 5}}}, games=200)
    assert "not tested" not in " ".join(bought.findings)
