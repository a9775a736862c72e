import json
from pathlib import Path

import pandas as pd
import pytest

import simkit
from simkit.scenario.loading import load_scenario
from simkit.studies.skill.trials import skill_trials

EXAMPLES = Path(__file__).parents[2] / "examples"
PIG = {"game": "pig", "rules": {"goal": 30}}
# A hidden die keeps search out. The seat that starts wins if it claims on a 1; else nobody does.
CLAIM = """
from simkit import kit
from simkit.kit import Game, begin_turn, offer, roll, rule, win

class State(kit.State):
    die: int = kit.field(seen_by="nobody")

@rule
def setup(state, rules):
    state.die = roll(state.deal, 2)
    begin_turn(state, roll(state.deal, rules.players) - 1)

@rule
def legal_moves(state, rules, moves):
    offer(moves, 0)
    offer(moves, 1)

@rule
def apply(state, rules, move):
    if move == 1 and state.die == 1:
        win(state, state.seat)
    else:
        kit.nobody_wins(state)

@rule
def basic(state, rules, player):
    return 1

GAME = Game(name="claim", min_players=1, state=State, moves=["pass", "claim"], setup=setup,
            legal_moves=legal_moves, apply=apply, strategies={"basic": basic})
"""

pytestmark = pytest.mark.usefixtures("write")


def rows(report, metric):
    return report.estimates.query("metric == @metric").set_index("variant")


def test_dear_runs_get_a_fixed_fraction_in_whole_deals():
    trials = skill_trials(load_scenario("tough-luck"))
    assert {planned.label: planned.scenario.games for planned in trials} == {
        "deals replayed": 100_000,
        "basic against random": 100_000,
        "search:worlds=16 against basic": 9376,
        "search:worlds=64 against basic": 2344,
        "search:worlds=64 against search:worlds=16": 1340,
        "search:worlds=256 against basic": 588,
        "search:worlds=256 against basic:mistakes=0.1": 588,
        "search:worlds=256 against search:worlds=64": 336,
    }


def test_deals_are_replayed_with_the_scenarios_own_strategy():
    scenario = load_scenario({**PIG, "strategies": ["search", "basic:hold_at=25"]})
    assert set(skill_trials(scenario)[0].scenario.strategies) == {"basic:hold_at=25,mistakes=0.1"}


@pytest.mark.slow
def test_a_game_with_no_choices_is_all_luck(cli):
    done = cli("skill", EXAMPLES / "beggar_my_neighbour.py", "--games", 2000, "--out", "out", "--json")
    found = pd.DataFrame(json.loads(done.stdout)["estimates"]).groupby("metric").estimate.agg(set)
    assert (found["skill_edge"], found["deal_luck"]) == ({0}, {1})
    assert "all luck" in simkit.report("out").findings[0]


@pytest.mark.slow
def test_pig_rewards_skill_and_has_no_deal_to_be_lucky_in():
    report = simkit.skill(PIG, games=6000)
    assert rows(report, "deal_luck").high.item() < 0.03
    assert rows(report, "skill_edge").low["basic against random"] > 0.1
    assert len(rows(report, "beginner_wins")) == 1
    assert report.findings[0].startswith("Skill counts")
    assert len(report.findings) <= 6

    more = simkit.skill(PIG, games=7000)
    assert more.folder == report.folder
    assert rows(more, "deal_luck").games.item() == 7000
    assert "too few deals" in " ".join(simkit.skill(PIG, games=30, out="few").findings)


def test_a_game_for_one_gets_win_rates_and_says_why_search_cannot_play(write):
    report = simkit.skill(write("claim.py", CLAIM), set={"players": 1}, games=20_000)
    wins = rows(report, "strategy_win_share").estimate.to_dict()
    assert wins == pytest.approx({"random alone": 0.25, "basic alone": 0.5}, abs=0.015)
    assert rows(report, "skill_edge").empty
    assert "give the game a `resample" in " ".join(report.findings)


def test_games_that_nobody_wins_are_left_out_of_the_edge(write):
    report = simkit.skill(write("claim.py", CLAIM), set={"players": 2}, games=20_000)
    assert rows(report, "skill_edge").estimate.item() == pytest.approx(1 / 3, abs=0.025)
    assert report.findings[0].startswith("Nobody wins")
    assert "the games that somebody won" in report.findings[1]
