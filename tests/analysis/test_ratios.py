import numpy as np
import pytest

from simkit.analysis import intervals
from simkit.analysis.ratios import Ratio


def ratio_of(above, below):
    ratio = Ratio()
    for part in np.array_split(np.arange(len(above)), 3):
        ratio.add(np.asarray(above)[part], np.asarray(below)[part])
    return ratio


@pytest.mark.parametrize("hits", [0, 3, 40])
@pytest.mark.parametrize("moves", [1, 50])
def test_moves_that_go_together_count_as_one_game(hits, moves):
    ratio = ratio_of([moves] * hits + [0] * (40 - hits), [moves] * 40)
    assert ratio.share() == pytest.approx(intervals.proportion(hits, 40))


def test_a_mean_by_game_has_the_usual_interval():
    ratio = ratio_of([1] * 20 + [2] * 9 + [30] + [0] * 5, [1] * 30 + [0] * 5)
    assert ratio.games == 30
    assert ratio.mean() == pytest.approx(intervals.mean({1: 20, 2: 9, 30: 1}))


def test_a_slope_on_games_that_were_all_lost_is_not_sure():
    slope = ratio_of([0.0] * 20, [0.25] * 20).slope(means_fitted=1)
    assert slope.low < -0.2 and slope.high > 0.2
