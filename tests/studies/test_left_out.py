"""Games that nobody wins, and seats that never move."""

import json
from pathlib import Path

import pytest

import simkit
from simkit.analysis.estimates import Estimate
from simkit.reporting.run_report.cards import card_findings
from tests.analysis.made_up import manifest_of

GAME = str(Path(__file__).with_name("lottery.py"))
pytestmark = pytest.mark.usefixtures("write")


def lottery(first=50, second=50, players=2, detail=2000, **rules):
    rules |= {"first": first, "second": second}
    return {"game": GAME, "players": players, "detail": detail, "rules": rules, "strategies": "random"}


def verdicts(outcome):
    return {finding["sentence"]: finding["verdict"] for finding in outcome.to_dict()["findings"]}


def test_a_fair_share_allows_for_the_games_that_nobody_wins():
    run = simkit.run(lottery(30, 20), precision="nobody_wins=0.002")
    row = run.estimates.set_index("metric").loc["nobody_wins"]
    assert row.estimate == (run.table("games").end == "loss").mean() == pytest.approx(0.5, abs=0.005)
    assert row.high - row.low <= 0.004
    fair = f"{50 * (1 - row.estimate):.3g}%"
    first, second, *_ = run.findings
    assert first.startswith("Nobody wins ") and f"fair share is {fair}, not 50%" in first
    assert f"fair is {fair}, since nobody wins" in second


def test_it_is_said_last_when_rare_and_not_at_all_when_it_never_happens():
    assert simkit.run(lottery(50, 49), games=5000).findings[-2].startswith("Nobody wins ")
    assert "obody" not in " ".join(simkit.run(lottery(), games=5000).findings)


def test_losing_is_ordinary_alone_or_in_a_team():
    solo = " ".join(simkit.run(lottery(30, 0, players=1), games=5000).findings)
    team = " ".join(simkit.run(lottery(1, 1, together=True), games=5000).findings)
    assert "The player wins" in solo and "win or lose together" in team
    assert "obody" not in solo + team and "cannot be judged" not in team


@pytest.mark.parametrize("first", [0, 1])
def test_a_game_that_is_never_or_hardly_won_is_not_called_fair(first):
    scenario = lottery(first, 0)
    found = verdicts(simkit.run(scenario, games=20_000))
    assert next(iter(found)).startswith("Nobody wins")
    assert [verdict for text, verdict in found.items() if "Fairness" in text or "gap" in text] == [
        "undecided"
    ]
    checked = simkit.check(scenario)
    assert checked.verdict == "undecided" and checked.findings[0].startswith("Nobody wins")
    assert checked.to_dict()["games"] < 100_000


def test_no_card_is_judged_and_no_table_is_fair_where_nobody_wins():
    audit = simkit.audit(lottery(0, 0) | {"cards": {"blue": 4}}, games=2000, minutes=2)
    assert audit.findings[0].startswith("Nobody wins any game")
    assert "fair with" not in " ".join(audit.findings)
    assert set(audit.robustness.query("finding == 'fairness'").fate) == {"unclear"}


def test_dominance_is_a_quarter_of_the_smaller_fair_share():
    edge = [Estimate("", "dealt_edge", "ace", 0.1, 0.09, 0.11, 1000)]
    assert [card_findings(manifest_of(2, 1000), edge, won=won)[0].verdict for won in (1, 0.5)] == [
        "met",
        "missed",
    ]


def test_a_sweep_does_not_take_fewer_wins_for_fairness():
    report = simkit.sweep(lottery(), vary=["rules.first=0,8,55", "rules.second=0,6,45"], games=40_000)
    # 8 to 6 is a gap of 2 points and 55 to 45 one of 10, but the first is the more lopsided.
    assert report.to_dict()["fairest"]["variant"] == "rules.first=55, rules.second=45"
    never = report.cells.iloc[0]
    assert never.nobody_wins == 1 and report.cells.seat_gap_verdict.isna().iloc[0]
    assert "nobody_wins" in set(report.differences.metric)


def test_tuning_does_not_either():
    scenario = lottery(60, 0) | {"tune": {"rules.first": {"min": 0, "max": 60, "step": 30}}}
    report = simkit.tune(scenario, games=5000)
    assert report.verdict != "met" and report.changes.get("rules.first") != 0


def test_it_can_be_a_target():
    scenario = lottery(30, 20) | {"targets": {"nobody_wins": {"max": 0.1}}}
    assert simkit.check(scenario).verdict == "missed"


@pytest.mark.parametrize("detail", [0, 5, 2000])
def test_seats_that_never_move_come_before_fairness(detail):
    first = simkit.run(lottery(players=3, passes=0, detail=detail), games=3000).findings[0]
    assert first.startswith("Seats 2 and 3 never moved") and "end_turn" in first
    seldom = simkit.run(lottery(passes=1, detail=detail), games=3000)
    assert "never moved" not in " ".join(seldom.findings)


def test_a_few_short_games_accuse_no_seat():
    assert "never moved" not in " ".join(simkit.run(lottery(passes=0), games=20).findings)


def test_a_study_says_so_of_its_own_scenario():
    assert simkit.check(lottery(passes=0), games=1000).findings[0].startswith("Seat 2 never moved")


def test_an_untraced_run_of_an_early_release_is_judged_by_its_turns():
    path = simkit.run(lottery(passes=0, detail=0), games=500).folder / "manifest.json"
    path.write_text(json.dumps({k: v for k, v in json.loads(path.read_text()).items() if k != "movers"}))
    assert "end_turn" in simkit.report(path.parent).findings[0]
