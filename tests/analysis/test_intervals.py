import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from simkit.analysis import intervals
from tests.analysis.made_up import rows_of, tally_of, won_by_seat

TRIALS = 2000


def assert_calibrated(found, truth):
    assert 0.93 <= np.mean([row.low <= truth <= row.high for row in found]) <= 0.97


@pytest.mark.parametrize(("count", "games"), [(0, 1), (1, 1), (3, 10), (0, 10**12), (273, 1000)])
def test_shares_without_ties_have_wilsons_interval(count, games):
    expected = stats.binomtest(count, games).proportion_ci(method="wilson")
    seat = rows_of(won_by_seat([count, games - count]), 2)["win_share"][0]
    for found in (intervals.proportion(count, games), seat):
        assert (found.low, found.high) == pytest.approx(tuple(expected), rel=1e-6, abs=1e-18)


def test_ten_shared_wins_leave_room_for_an_unfair_game():
    rows = rows_of(tally_of(2, {(0, 0b11): 10}), 2)
    unseen = 1 - 0.05 ** (1 / 10)
    assert rows["win_share"][0].high >= 0.5 + unseen / 2
    assert rows["seat_gap"][0].high >= unseen


def test_a_mean_that_never_varied_is_not_called_exact():
    assert intervals.mean({82: 2}) == (82, -math.inf, math.inf)
    assert 81.9 < intervals.mean({82: 1000}).low < 82


@pytest.mark.parametrize(("level", "fewest"), [(0.5, 6), (0.9, 36), (0.99, 368)])
def test_a_quantile_is_unbounded_until_the_longest_game_bounds_it(level, fewest):
    assert intervals.quantile(Counter(range(fewest - 1)), level).high == math.inf
    assert intervals.quantile(Counter(range(fewest)), level).high == fewest - 1


def test_means_and_quantiles_of_skewed_lengths_are_calibrated():
    lengths = stats.gamma(3, scale=10**6)
    samples = lengths.rvs((TRIALS, 400), random_state=np.random.default_rng(0)).astype(int).tolist()
    assert_calibrated([intervals.mean(Counter(sample[:30])) for sample in samples], lengths.mean())
    assert_calibrated([intervals.quantile(Counter(sample), 0.5) for sample in samples], lengths.median())


def test_the_gap_of_a_fair_game_is_calibrated():
    wins = np.random.default_rng(0).multinomial(5000, [0.25] * 4, TRIALS)
    assert_calibrated([rows_of(won_by_seat(counts), 4)["seat_gap"][0] for counts in wins], 0)


def test_rotation_ties_and_cut_off_games_keep_shares_calibrated():
    # Seat 0 wins, seat 1 wins, shared, cut off: `strong` wins most from either seat.
    chances = np.array([[0.80, 0.05, 0.10, 0.05], [0.05, 0.55, 0.10, 0.30]])
    finished, rng, found = chances[:, :3].sum(), np.random.default_rng(0), []
    for _ in range(TRIALS):
        counts = rng.multinomial(1000, chances).tolist()
        outcomes = {(rotation, end + 1): counts[rotation][end] for rotation in (0, 1) for end in range(3)}
        tally = tally_of(2, outcomes, cut_off=counts[0][3] + counts[1][3])
        found.append(rows_of(tally, 2, strategies=["strong", "weak"], rotate=True))
    assert_calibrated([rows["win_share"][0] for rows in found], (0.80 + 0.05 + 0.10) / finished)
    assert_calibrated([rows["strategy_win_share"][0] for rows in found], (0.80 + 0.55 + 0.10) / finished)
