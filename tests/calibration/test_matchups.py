"""Each pair's games are drawn from a known table. A deal favours a seat, so its two games are alike."""

from itertools import combinations, permutations

import numpy as np
import pytest

from simkit.studies.matchups.equilibrium import equilibrium
from simkit.studies.matchups.estimates import Tournament
from simkit.studies.matchups.outcome import outcome_of
from tests.calibration.playing import SEEDS

pytestmark = pytest.mark.slow

DEALS, NAMES = 500, "abc"


def table_of(ab, ac, bc):
    return np.array([[0.5, ab, ac], [1 - ab, 0.5, bc], [1 - ac, 1 - bc, 0.5]])


def played(table, seed, by_score=False):
    """A win is worth 1 to 9 points, so a lead is five times the edge in wins."""
    generator, results = np.random.default_rng(seed), {}
    for a, b in combinations(range(len(table)), 2):
        luck = generator.uniform(-0.25, 0.25, DEALS) * np.array([[1], [-1]])
        won = generator.random((2, DEALS)) < table[a, b] + luck
        games = (2 * won - 1) * generator.integers(1, 10, (2, DEALS)) if by_score else won
        results[NAMES[a], NAMES[b]] = np.where(generator.random((2, DEALS)) < 0.02, np.nan, games)
    return Tournament("", NAMES, results, by_score)


def by_pair(metric, table):
    return {(metric, f"{NAMES[a]} vs {NAMES[b]}"): table[a, b] for a, b in permutations(range(3), 2)}


def test_a_circle_with_unequal_margins(ledger):
    table = table_of(0.7, 0.4, 0.65)
    tournaments = [played(table, seed) for seed in SEEDS]
    ledger.coverage("circle", [each.estimates for each in tournaments], by_pair("matchup", table))
    truth = {("nash_weight", name): weight for name, weight in zip(NAMES, equilibrium(table), strict=True)}
    # They cover the equilibria of every table that the simultaneous intervals allow.
    ledger.coverage("circle", [each.weights.values() for each in tournaments[:300]], truth, {"nash_weight"})


def test_leads_in_points(ledger):
    table = table_of(0.7, 0.4, 0.5)
    found = [played(table, seed, by_score=True).estimates for seed in SEEDS]
    ledger.coverage("played for score", found, by_pair("matchup_score", 5 * (2 * table - 1)))


def test_equals_are_seldom_told_apart(ledger):
    tournaments = [played(table_of(0.5, 0.5, 0.5), seed) for seed in SEEDS]
    alarms = [any(each.beats(*pair) for pair in permutations(NAMES, 2)) for each in tournaments]
    ledger.false_alarms("equal entrants", "one beats another", alarms)
    shapes = [outcome_of(each).shape for each, alarm in zip(tournaments, alarms, strict=True) if alarm]
    assert shapes.count("dominant") + shapes.count("circle") < 0.01 * len(SEEDS)
