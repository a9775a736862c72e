import math

import numpy as np
import pytest

from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import DEFAULT_TOLERANCES, Tolerance, games_to_settle, judge
from tests.analysis.made_up import rows_of, won_by_seat


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(8, 15, "met"), (5, 7.9, "missed"), (16, math.inf, "missed"), (7, 9, "undecided"), (0, 20, "undecided")],
)
def test_only_a_whole_interval_decides(low, high, verdict):
    assert judge(Estimate("", "minutes_median", "", low, low, high, 100), Tolerance(8, 15)) == verdict


@pytest.mark.parametrize("metric", DEFAULT_TOLERANCES)
@pytest.mark.parametrize("players", [2, 4])
def test_the_games_advised_mostly_settle_a_sound_game(metric, players):
    rng, tolerance = np.random.default_rng(0), DEFAULT_TOLERANCES[metric]

    def played(games):
        return rows_of(won_by_seat(rng.multinomial(games, [1 / players] * players)), players)[metric][0]

    advised = [games_to_settle(played(100), tolerance) for _ in range(100)]
    assert max(advised) <= 100_000
    assert np.mean([judge(played(games), tolerance) == "met" for games in advised]) >= 0.8


@pytest.mark.parametrize("figures", [(15, 14, 16, 100), (10, 9, math.inf, 3), (math.nan, 0, 1, 0)])
def test_no_number_of_games_is_promised_where_none_can_be_worked_out(figures):
    assert games_to_settle(Estimate("", "minutes_median", "", *figures), Tolerance(8, 15)) is None
