import re
from pathlib import Path

import pytest

import simkit
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import tally_estimates
from simkit.analysis.intervals import Interval
from simkit.reporting.findings import headline_findings
from simkit.reporting.sections.shared_wins import Played, with_sharing
from simkit.runs.storage.stored import StoredRun
from simkit.studies.skill.estimates import Match, Skill
from simkit.studies.skill.report import skill_findings
from tests.analysis.made_up import manifest_of, tally_of


def first_screen(games_by_winners):
    tally = tally_of(4, {(0, winners): games for winners, games in games_by_winners.items()})
    run = StoredRun(Path(), manifest_of(4, tally.games))
    run.tally = tally
    headline = headline_findings(run.manifest, tally_estimates(tally, run.manifest), tally)
    return [finding.text for finding in with_sharing([Played(run)], headline)]


def test_partners_are_told_how_often_their_side_wins():
    sides, seats, *_ = first_screen({0b0101: 48_600, 0b1010: 51_400})
    assert "seats 1 and 3 win 48.6% of games (48.2% to 49.0%); seats 2 and 4 win 51.4%" in sides
    assert "gap between sides is 2.8 percentage points" in sides and "larger figure" in sides
    assert "share of the win is 25.7%" in seats and "of games" not in seats


@pytest.mark.parametrize(
    ("outcomes", "said", "unsaid"),
    [
        ({0b0101: 400, 0b1010: 400, 0b1111: 200}, "seats 1 and 3 win 60%", "differ in size"),
        ({0b0001: 500, 0b1110: 500}, "differ in size", "larger figure"),
        ({0b1111: 600, 0: 400}, "together, and win 60% of games", "gap between sides"),
        ({0b0011: 300, 0b0101: 300, 0b1001: 300}, "shares of the win", "As sides"),
        ({1: 500, 2: 250, 4: 250, 8: 250, 3: 1}, "Seat 1 wins 40% of games", "shared"),
    ],
)
def test_only_what_the_winners_show_is_said(outcomes, said, unsaid):
    text = " ".join(first_screen(outcomes))
    assert said in text and unsaid not in text


def test_skill_gives_the_sides_wins_beside_the_players_share():
    wins = Estimate("", "strategy_win_share", "basic", 0.3, 0.295, 0.305, 10_000)
    match = Match(
        "basic", "random", True, True, wins, wins, Interval(0.07, 0.06, 0.08), 0, False, True, 2, 4, False
    )
    text = " ".join(
        found.text
        for found in skill_findings(Skill([manifest_of(4, 1)], [match], [], None, "", None, [], None, []))
    )
    assert re.findall(r"wins (\S+) of games", text) == ["60%"]


def test_runs_and_studies_both_say_that_wins_are_shared(write, monkeypatch):
    monkeypatch.setattr("simkit.analysis.sharing._COMMON", 0)  # so that any game will do
    run = simkit.run("tough-luck", games=200)
    for result in (run, simkit.report(run), simkit.check("tough-luck", games=200)):
        assert sum("are shares of the win" in finding for finding in result.findings) == 1
        assert not re.search(r"wins? \S+%.* of (games|the time)|chance of winning", " ".join(result.findings))
