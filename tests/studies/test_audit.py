import json

import pytest

import simkit
from simkit.scenario.loading import load_scenario
from simkit.studies.audit.trials import AssumptionRole, robustness_trials, sampled_kinds

# The higher roll wins, so the game is fair unless ties go to the opener.
PLANTED = """
from simkit import kit
from simkit.kit import Game, Moves, option, rule


class Options(kit.Options):
    polite: bool = option(True, "Changes nothing", assumed=True)
    sides: int = option(4, "Sides of the die", min=2, assumed=True)
    opener_wins_ties: bool = option(False, "A tie goes to the first seat", assumed=True)


class Rules(kit.Rules):
    polite: bool
    sides: int
    opener_wins_ties: bool


class State(kit.State):
    rolled: int


@rule
def setup(state: State, rules: Rules) -> None:
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    kit.offer(moves, 0)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    roll = kit.random_below(state.chance, rules.sides)
    if state.seat == 0:
        state.rolled = roll
        kit.end_turn(state, rules)
    elif roll != state.rolled:
        kit.win(state, 1 if roll > state.rolled else 0)
    else:
        kit.win(state, 0 if rules.opener_wins_ties else kit.random_below(state.chance, 2))


GAME = Game(
    name="dice", max_players=2, options=Options, rules=Rules, state=State, moves=["roll"],
    setup=setup, legal_moves=legal_moves, apply=apply, assumptions=["The die is <b>true</b>."],
)
"""
# Ample time and a cap on games, so that no result depends on the machine's speed.
AMPLE = {"minutes": 60, "out": "audit"}


@pytest.fixture
def dice(write):
    return write("dice.py", PLANTED)


def parts(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("runs/*/games/*.parquet")}


def test_a_finding_that_depends_on_one_assumption_is_flagged_first(dice):
    audit = simkit.audit(dice, games=100_000, **AMPLE)
    assert audit.check_first == "rules.opener_wins_ties"
    unsteady = audit.robustness.query("fate != 'holds'")
    assert unsteady.to_numpy().tolist() == [
        ["if rules.opener_wins_ties=true", "rules.opener_wins_ties", "fairness", "flips", True]
    ]
    assert set(audit.robustness.assumption) == {"", "rules.polite", "rules.sides", "rules.opener_wins_ties"}
    assert any("opener_wins_ties first" in text and "turns unfair" in text for text in audit.findings)
    assert "no bot" in audit.findings[0] and len(audit.findings[1:-1]) <= 6
    assert audit.to_dict()["untested"] == [
        "No option can vary this: The die is <b>true</b>.",
        "Changing the rule polite made no game go differently.",
    ]
    assert "<b>true" not in audit.html.read_text()
    assert simkit.report(audit).findings == audit.findings


def test_too_few_games_leave_fairness_undecided(dice):
    audit = simkit.audit(dice, games=60, **AMPLE)
    assert set(audit.robustness.query("finding == 'fairness'").fate) == {"unclear"}
    assert "undecided" in audit.uncertain


def test_an_interrupted_audit_goes_on_and_a_finished_one_is_only_read(dice):
    def interrupt(label, done, wanted):
        if "sides" in label:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simkit.audit(dice, games=200, progress=interrupt, **AMPLE)
    partial = simkit.report("audit")
    assert "partial" in partial.findings[0]
    kept = parts(partial.folder)

    resumed = simkit.audit(dice, games=200, **AMPLE)
    played = parts(resumed.folder)
    assert kept.items() < played.items()
    assert resumed.to_dict()["skipped"] == []
    again = simkit.audit(dice, games=200, **AMPLE)
    assert parts(again.folder) == played
    assert again.to_dict()["seconds"] == resumed.to_dict()["seconds"] > partial.to_dict()["seconds"]


def test_with_no_time_it_says_what_it_left_and_more_minutes_go_on(dice):
    hasty = simkit.audit(dice, games=200, minutes=1e-6, out="audit")
    assert "unplayed" in hasty.uncertain
    assert "No trial of the rule sides was played." in hasty.to_dict()["untested"]
    assert simkit.audit(dice, games=200, **AMPLE).to_dict()["skipped"] == []


def test_the_new_game_is_audited_unchanged(cli):
    cli("new-game", "loot")
    found = json.loads(cli("audit", "loot.py", "--minutes", 60, "--games", 40, "--json").stdout)
    assert {"seat_gap", "skill_edge", "deal_luck", "move_value"} <= {r["metric"] for r in found["estimates"]}
    assert {f"players={n}" for n in (2, 3, 5, 6)} <= {row["variant"] for row in found["estimates"]}
    assert found["seconds"] > 0 < found["compiling_seconds"]
    assert found["skipped"] == []


@pytest.mark.parametrize("minutes", [0, -1, float("nan"), float("inf"), "3", True])
def test_a_bad_budget_is_refused_and_nothing_is_written(minutes, tmp_path):
    with pytest.raises(simkit.InputError, match="`minutes` must be"):
        simkit.audit("tough-luck", minutes=minutes, out=tmp_path / "audit")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", ["tough-luck", "trump-the-loser", "royal-hush"])
def test_every_assumed_rule_and_some_cards_have_trials(game):
    scenario = load_scenario(game)
    trials = robustness_trials(scenario)
    keys = {AssumptionRole.of(trial.role).key for trial in trials}
    assert {f"rules.{key}" for key, info in scenario.book.options.items() if info.assumed} <= keys
    assert 0 < sum(key.startswith("cards.") for key in keys) <= 16
    assert len({trial.label for trial in trials}) == len(trials)


def test_a_big_pack_is_sampled_but_keeps_its_odd_cards():
    kinds = sampled_kinds({**{f"c{n}": 1 for n in range(52)}, "joker": 2, "wild": 4, "absent": 0})
    assert len(kinds) == 16
    assert {"c0", "c51", "joker", "wild"} <= set(kinds)
