from pathlib import Path

import pytest

from simkit.analysis.differences import Change, differences, side_of
from simkit.analysis.estimates import by_metric
from simkit.analysis.headline import QUANTILES, headline_estimates
from simkit.analysis.precision import FIRST_LOOK, Precision
from simkit.scenario.loading import load_scenario
from simkit.studies.shared.precise import play_until_precise
from tests.calibration.playing import SEEDS, PlainRun
from tests.calibration.raffle_truth import BOLD, true_figures

pytestmark = pytest.mark.slow

GAMES = 1000
# Order statistics of whole numbers, and the widest of several simultaneous intervals.
QUANTILE_METRICS = {f"{unit}_{name}" for unit in ("turns", "minutes") for name in QUANTILES}
CONSERVATIVE = {*QUANTILE_METRICS, "seat_gap"}
ROTATED = {"strategies": [BOLD, "basic", "basic"], "rotate": True}


def raffle(settings=None, **rules):
    game = str(Path(__file__).with_name("raffle.py"))
    return load_scenario({"game": game, "rules": {"max_turns": 150, **rules}, **(settings or {})})


def estimates(scenario, games=GAMES):
    return [headline_estimates(PlainRun(scenario, seed, games)) for seed in SEEDS]


def gaps(rows_by_seed):
    return [by_metric(rows)["seat_gap"][0] for rows in rows_by_seed]


@pytest.mark.parametrize("players", [2, 6])
def test_a_fair_game_is_seldom_called_unfair(ledger, players):
    case, scenario = f"fair, {players} seats", raffle({"players": players})
    found = estimates(scenario)
    ledger.false_alarms(case, "a seat is ahead", [gap.low > 0 for gap in gaps(found)])
    ledger.coverage(case, found, true_figures(scenario), QUANTILE_METRICS)


def test_a_planted_advantage_is_found_at_its_true_size(ledger):
    scenario = raffle({"players": 2}, favour=0.2)
    found, truth = estimates(scenario), true_figures(scenario)
    ledger.true_size("planted seat", "seat_gap", [gap.estimate for gap in gaps(found)], truth["seat_gap", ""])
    assert sum(gap.low > 0 for gap in gaps(found)) > 0.99 * len(SEEDS)
    ledger.coverage("planted seat", found, truth, QUANTILE_METRICS)


def test_rotated_strategies_with_many_ties_and_cut_off_games(ledger):
    scenario = raffle(ROTATED, skill=0.6, favour=0.3, tie=0.4, max_turns=70)
    # Means ignore the strata, and who waits is fixed by them.
    ledger.coverage("rotated", estimates(scenario), true_figures(scenario), {*CONSERVATIVE, "waits_mean"})


def test_a_small_run_with_a_long_tail(ledger):
    scenario = raffle(max_turns=2000, tie=0.3)
    truth = true_figures(scenario)
    ledger.coverage("100 games", estimates(scenario, 100), truth, {*CONSERVATIVE, "unfinished"})


@pytest.mark.parametrize(
    ("metric", "half_width"), [("win_share", 0.02), ("turns_mean", 2), ("shared", 0.018)]
)
def test_stopping_at_a_precision_keeps_the_coverage(ledger, metric, half_width):
    scenario, precision = raffle(favour=0.1), Precision({metric: half_width})

    def stopped(seed):
        run = play_until_precise(scenario, precision, lambda games: PlainRun(scenario, seed, games))
        return by_metric(headline_estimates(run))[metric], run.tally.games

    found, sizes = zip(*map(stopped, SEEDS), strict=True)
    assert all(precision.shortfall(rows) <= 1 for rows in found)
    assert len(set(sizes) - {FIRST_LOOK}) > 1, "the data must decide when to stop"
    truth = {key: value for key, value in true_figures(scenario).items() if key[0] == metric}
    ledger.coverage(f"precision {metric}={half_width}", found, truth)


def compared(base, other, paired=True, other_games=GAMES):
    """The differences for each seed, and what they truly are."""
    found = []
    for seed in SEEDS:
        other_seed = seed if paired else seed + len(SEEDS)
        sides = side_of(PlainRun(base, seed, GAMES)), side_of(PlainRun(other, other_seed, other_games))
        found += differences(sides[0], sides[1:])
    before, after = true_figures(base), true_figures(other)
    return found, {key: after[key] - before[key] for key in before}


def rows_of(found):
    return [[difference.row for difference in comparison] for comparison in found]


@pytest.mark.parametrize(
    ("case", "redraw"), [("null rule, every game", 1.0), ("null rule, 1 game in 100", 0.01)]
)
def test_a_rule_that_does_nothing_is_seldom_said_to_change_anything(ledger, case, redraw):
    found, truth = compared(raffle(), raffle(redraw=redraw))
    alarms = [any(difference.change == Change.CHANGED for difference in each) for each in found]
    ledger.false_alarms(case, "something changed", alarms)
    # Where few games differ, the allowance for unseen ones is much of the interval.
    ledger.coverage(case, rows_of(found), truth, CONSERVATIVE if redraw == 1 else {key[0] for key in truth})


def test_a_rule_that_changes_a_few_games(ledger):
    found, truth = compared(raffle(), raffle(favour=0.005, stop=0.0201))
    ledger.coverage("rare effect, paired", rows_of(found), truth, {key[0] for key in truth})


@pytest.mark.parametrize(
    ("case", "paired"), [("large effect, paired", True), ("large effect, unpaired", False)]
)
def test_a_rule_with_a_large_effect(ledger, case, paired):
    other = raffle(favour=0.3, stop=0.03, tie=0.25)
    found, truth = compared(raffle(), other, paired, other_games=1500)
    ledger.coverage(case, rows_of(found), truth, CONSERVATIVE)


def test_differences_between_rotated_runs(ledger):
    base, other = (raffle(ROTATED, skill=skill, favour=0.3, redraw=skill / 2) for skill in (0.4, 0.8))
    found, truth = compared(base, other)
    ledger.coverage("rotated, paired", rows_of(found), truth, CONSERVATIVE)
