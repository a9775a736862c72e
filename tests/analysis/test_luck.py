import math

import numpy as np
import pytest

from simkit.studies.skill.luck import Deals, deal_luck, lone_player_wins, skill_edge

REPEATS = 500
LEAST_COVERAGE = 0.95 - 3 * math.sqrt(0.95 * 0.05 / REPEATS)


def made_up(random, strengths, players, deals, replays=10, cut_off=0.0):
    """Each deal's chances are Dirichlet, so the deal explains 1 / (1 + the strengths' sum) of the variance.

    An outcome beyond the seats is a game that nobody wins.
    """
    reached = random.dirichlet(strengths, deals).cumsum(axis=1)
    outcomes = (random.random((deals, replays, 1)) > reached[:, None]).sum(axis=2)
    finished = random.random((deals, replays)) >= cut_off
    return Deals(1.0 * ((outcomes[..., None] == np.arange(players)) & finished[..., None]), finished)


@pytest.mark.parametrize(
    ("strengths", "players", "deals", "cut_off"),
    [
        ([1, 1, 1, 1], 4, 300, 0),
        ([1, 1, 1, 1], 4, 20, 0),
        ([8e6, 2e6], 2, 300, 0),  # one seat is far ahead, and the deal is nothing
        ([0.01, 0.01], 2, 100, 0),
        ([3, 1, 1], 3, 300, 0.6),
        ([0.1, 2], 1, 200, 0),  # a game for one that is seldom won
    ],
)
def test_the_interval_of_deal_luck_holds_the_truth(strengths, players, deals, cut_off):
    random, truth = np.random.default_rng(0), 1 / (1 + sum(strengths))
    found = [
        deal_luck([made_up(random, strengths, players, deals, cut_off=cut_off)], players)[0]
        for _ in range(REPEATS)
    ]
    estimates, lows, highs = np.array(found).T
    assert np.mean((lows <= truth) & (truth <= highs)) >= LEAST_COVERAGE
    assert estimates.mean() == pytest.approx(truth, abs=0.015)
    assert np.median(highs - lows) < 0.6


def test_many_deals_give_a_narrow_interval_however_they_are_cut_up():
    deals = made_up(np.random.default_rng(0), [1, 1], 2, 70_000)
    pieces = [Deals(deals.wins[part], deals.finished[part]) for part in np.s_[:7, 7:7, 7:]]
    luck, games = deal_luck(pieces, 2)
    assert luck == pytest.approx(deal_luck([deals], 2)[0])
    assert games == 700_000
    assert luck.estimate == pytest.approx(1 / 3, abs=0.006)
    assert luck.high - luck.low < 0.01


@pytest.mark.parametrize("finished", [True, False])
def test_deal_luck_is_unknown_where_no_result_differs(finished):
    luck, _ = deal_luck([Deals(np.full((50, 10, 3), finished / 3), np.full((50, 10), finished))], 3)
    assert math.isnan(luck.estimate)
    assert (luck.low, luck.high) == (0, 1)


def test_equal_players_have_no_edge_though_half_the_games_have_no_winner():
    random, held = np.random.default_rng(0), 0
    for _ in range(REPEATS):
        wins, _ = lone_player_wins([made_up(random, [2, 0.5, 0.5, 3], 3, 200, replays=3, cut_off=0.1)])
        edge = skill_edge(wins.share(), 3)
        held += edge.low <= 0 <= edge.high
    assert held / REPEATS >= LEAST_COVERAGE
