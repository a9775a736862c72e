"""Playtests are made up from simulated games that `box` has not seen, played at a known pace."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import QUANTILES
from simkit.engine.results import AT_ONCE, GAME, OPTIONS, End
from simkit.engine.simulator import Simulator
from simkit.runs.move_mix import moves_by_game, options_faced
from simkit.scenario.loading import load_scenario
from simkit.scenario.pace import Pace
from simkit.studies.box.playtests.agreement import Agreement, check_winners
from simkit.studies.box.playtests.fitting import Fit, Timings
from tests.calibration.playing import SEEDS

pytestmark = pytest.mark.slow

GUESS = Pace()
SEEN, UNSEEN = 5_000, 20_000
SPREAD = [2, 3, 4, 5, 6] * 4


def scaled(setup, factor):
    return Pace(6, setup, factor * GUESS.seconds_per_choice, factor * GUESS.seconds_per_forced_move)


@cache
def moves(game, players, seed, games):
    """The forced moves and the real choices of each finished game."""
    simulator, counts = Simulator(load_scenario({"game": game, "players": players}).table, seed), []
    for first in range(0, games, 1000):
        results, trace = simulator.play_traced(first, 1000)
        faced = options_faced(trace.moves[:, OPTIONS], trace.moves[:, AT_ONCE])
        by_game = np.array(moves_by_game(trace.moves[:, GAME] - first, faced, results.count))
        counts.append(by_game[:, results.end != End.TURN_CAP])
    return np.hstack(counts)


class Playtesting:
    """Each group has a pace of its own, which is on average the true one. Times are kept to the minute."""

    def __init__(self, game, counts, pace, scatter):
        self.counts, self.scatter = Counter(counts), scatter
        self.simulated = {n: GUESS.seconds(0, *moves(game, n, 0, SEEN)) / 60 for n in set(SPREAD)}
        self.real = {
            n: pace.setup_minutes + pace.seconds(0, *moves(game, n, 1, UNSEEN)) / 60 for n in set(SPREAD)
        }

    def timed(self, players, games, generator):
        paces = generator.lognormal(-(self.scatter**2) / 2, self.scatter, games)
        return generator.choice(self.real[players], games) * paces

    def fit(self, seed):
        generator = np.random.default_rng(seed)
        timings = [
            Timings(n, self.timed(n, games, generator).round().clip(1), self.simulated[n])
            for n, games in self.counts.items()
        ]
        return Fit(timings, GUESS.setup_minutes)

    def true_means(self, counts):
        return {("minutes_mean", str(n)): self.real[n].mean() for n in counts}

    def means(self, fit, counts):
        return [Estimate("", "minutes_mean", str(n), *fit.mean(self.simulated[n]), fit.games) for n in counts]


@pytest.mark.parametrize(
    ("case", "game", "counts", "pace", "scatter"),
    [
        ("20 playtests, Tough Luck", "tough-luck", SPREAD, Pace(6, 4, 14, 2), 0.2),
        ("20 playtests, Royal Hush", "royal-hush", SPREAD, Pace(6, 3, 20, 5), 0.3),
        ("20 playtests, Trump", "trump-the-loser", SPREAD, Pace(6, 1, 12, 4), 0.1),
        ("20 playtests of one size", "tough-luck", [4] * 20, Pace(6, 5, 6, 3), 0.2),
    ],
)
def test_the_minutes_from_twenty_playtests(ledger, case, game, counts, pace, scatter):
    tests = Playtesting(game, counts, pace, scatter)
    means = [tests.means(tests.fit(seed), tests.counts) for seed in SEEDS]
    ledger.coverage(case, means, tests.true_means(tests.counts))


def test_the_other_figures_of_a_fit(ledger):
    setup, factor, case = 4, 1.5, "20 playtests, in proportion"
    tests = Playtesting("tough-luck", SPREAD, scaled(setup, factor), 0.2)
    many = tests.timed(4, 1_000_000, np.random.default_rng(len(SEEDS)))
    truth = {("setup_minutes", ""): setup, ("pace_factor", ""): factor}
    truth |= {(f"minutes_{name}", ""): np.quantile(many, QUANTILES[name]) for name in ("median", "p90")}
    found, alarms, chances = [], [], {"0": 0.4, "1": 0.3, "2": 0.2, "3": 0.1}
    for seed in SEEDS:
        fit = tests.fit(seed)
        figures = {"setup_minutes": fit.setup_range, "pace_factor": fit.factor_range}
        figures |= {
            f"minutes_{name}": fit.quantile(tests.simulated[4], QUANTILES[name]) for name in ("median", "p90")
        }
        found.append([Estimate("", metric, "", *figure, 20) for metric, figure in figures.items()])
        winners = np.random.default_rng([seed, 1]).choice(list(chances), 20, p=list(chances.values()))
        agreement = Agreement(fit.chance_of_misfit, check_winners([(seat, chances) for seat in winners]))
        alarms.append(agreement.is_contradicted)
    ledger.false_alarms(case, "real games differ", alarms)
    # The set-up is bounded by nothing and by the shortest game, and the factor moves with it.
    ledger.coverage(case, found, truth, {"setup_minutes", "pace_factor"})


@pytest.mark.parametrize(
    ("case", "counts", "asked"),
    [("5 playtests", [2, 3, 4, 4, 6], [2, 4, 6]), ("sizes that nobody timed", [4] * 20, [2, 6])],
)
def test_thin_evidence_gives_cautious_minutes(ledger, case, counts, asked):
    tests = Playtesting("tough-luck", counts, scaled(4, 1.5), 0.2)
    means = [tests.means(tests.fit(seed), asked) for seed in SEEDS]
    ledger.coverage(case, means, tests.true_means(asked), {"minutes_mean"})


def test_larger_tables_that_play_more_slowly_are_noticed(ledger):
    tests = Playtesting("royal-hush", SPREAD, scaled(2, 1.5), 0.2)
    tests.real = {players: minutes * 1.2**players for players, minutes in tests.real.items()}
    noticed = np.mean(
        [Agreement(tests.fit(seed).chance_of_misfit, None).lengths_differ for seed in SEEDS[:500]]
    )
    ledger.note("20% slower for each player", "real games differ", f"{noticed:.2%}")
    assert noticed > 0.8
