"""The intervals of `price`, and those of `cards` in a game that is played for its score."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit

from simkit.analysis.estimates import Estimate
from simkit.analysis.newcomer import Swap
from simkit.analysis.traced.dealt import dealt_score_edges
from simkit.scenario.loading import load_scenario
from simkit.studies.price.gains import Gains
from simkit.studies.price.pairs import pair_of
from simkit.studies.price.points import ban_cost, popularity_of, ratio_of
from tests.calibration.playing import SEEDS, TracedRun

pytestmark = pytest.mark.slow

TRAININGS, GAMES = 5, 250
METRICS = ("ban_cost", "pair_bonus", "gained_share", "gained", "win_when_gained")


def swap(luck, chance, change):
    """Half the games go as they did, since a ban leaves the deal alone."""
    own_luck = np.where(chance.random(GAMES) < 0.5, luck, chance.random(GAMES))
    new, old = (own_luck < 0.5 + change).astype(float), (luck < 0.5).astype(float)
    rows = [ratio_of(values, np.ones(GAMES)) for values in (new, old, new - old)]
    shares = (Estimate("", "strategy_win_share", "", *row.share(), GAMES) for row in rows[:2])
    return Swap(*shares, Estimate("", "ban_cost", "", *rows[2].mean(), GAMES))


def gains(chance, spread):
    """Two seats. One wins, and each may take two copies; an owner that wins took it more often."""
    wins = np.eye(2)[chance.integers(2, size=GAMES)]
    taking = 0.3 + 0.2 * wins + chance.normal(0, spread)
    copies = 2 * (chance.random((GAMES, 2)) < taking).astype(np.int32)[:, :, None]
    return Gains(copies, copies, wins, np.ones(GAMES, bool), frozenset())


@pytest.mark.parametrize("spread", [0, 0.08])
def test_figures_pooled_over_trainings(ledger, spread):
    """Training 10,000 players would take days, so each one's true figures are drawn, `spread` apart."""
    odds = np.log(0.4 / 0.6)
    both = expit(2 * odds) - 0.5  # where the two cards have nothing to do with each other
    found = []
    for chance in map(np.random.default_rng, SEEDS):
        lucks = chance.random((TRAININGS, GAMES))
        swaps = [
            [swap(luck, chance, change + chance.normal(0, spread)) for luck in lucks]
            for change in (-0.1, -0.1, both)
        ]
        popularity = popularity_of("", "card", [gains(chance, spread) for _ in lucks], 0, False)
        found.append([ban_cost("", "card", swaps[0]), pair_of("", ("a", "b"), swaps, 1).bonus, *popularity])
    truth = {("ban_cost", "card"): 0.1, ("pair_bonus", "a+b"): 0, ("gained_share", "card"): 0.4}
    truth |= {("gained", "card"): 0.8, ("win_when_gained", "card"): 0.625}
    ledger.coverage(f"trainings {spread} apart", found, truth, conservative=METRICS)


def test_the_dealt_edge_in_score(ledger):
    game = str(Path(__file__).parents[1] / "studies" / "planted_cards.py")
    scenario = load_scenario({"game": game, "players": 1})
    # All three cards of a hand are scored. A copy takes the place of an average other card.
    points, copies = {"crown": 12, "coin": 2, "blank": 0}, {"crown": 1, "coin": 8, "blank": 4}
    truth = {
        ("dealt_edge", card): points[card] - (32 - points[card] * copies[card]) / (20 - copies[card])
        for card in points
    }
    found = [dealt_score_edges(TracedRun(scenario, seed, 2000)) for seed in SEEDS]
    ledger.coverage("solo, in score", found, truth, conservative={"dealt_edge"})
