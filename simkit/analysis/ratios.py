"""Intervals for a ratio of sums over games. Moves or seats of one game are alike, so the game is the unit."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis import intervals
from simkit.analysis.intervals import Interval

_FEWEST_FOR_STUDENT = 30
_ROUNDING = 1e-12


class Ratio:
    """Gathers chunk by chunk, in constant memory, all that the intervals need."""

    def __init__(self) -> None:
        self.games = 0  # that add to the denominator
        self._mixed_games = 0  # whose own share is neither 0 nor 1
        self._sums = np.zeros((4, 4))  # of above**row * below**column

    def add(self, above: NDArray[Any], below: NDArray[Any]) -> None:
        self.games += int(np.count_nonzero(below))
        self._mixed_games += int(np.count_nonzero((above > 0) & (above < below)))
        left, right = (np.vander(values.astype(np.float64), 4, increasing=True) for values in (above, below))
        self._sums += np.einsum("gi,gj->ij", left, right)

    @property
    def estimate(self) -> float:
        return float(self._sums[1, 0]) / self._total if self.games else math.nan

    def mean(self, comparisons: int = 1) -> Interval:
        """Student's interval, corrected for skew, on how far each game pulls the ratio."""
        if not self.games:
            return intervals.UNKNOWN
        size = self._total / self.games
        variance, third_moment = (self._residuals(power) / size**power / self.games for power in (2, 3))
        return intervals.skewed_mean(self.estimate, variance, third_moment, self.games, comparisons)

    def share(self, comparisons: int = 1) -> Interval:
        if not self.games:
            return Interval(math.nan, 0.0, 1.0)
        if self._mixed_games >= _FEWEST_FOR_STUDENT:
            share, low, high = self.mean(comparisons)
            return Interval(share, max(low, 0.0), min(high, 1.0))
        squares = self._residuals(2) / self._weight**2
        return intervals.effective_wilson(self.estimate, squares, self._total / self._weight, comparisons)

    def slope(self, means_fitted: int, comparisons: int = 1) -> Interval:
        """For a share regressed on a count: the terms are each game's products and squares about the means.

        Two imagined games that went the other way leave room for what a small sample has not seen.
        """
        freedom = min(self._total / self._weight, self.games) - 1 - means_fitted
        if freedom < 1:
            return Interval(self.estimate, -1.0, 1.0)
        squares = self._residuals(2) * (freedom + 1 + means_fitted) / freedom + 2 * self._weight
        reach = intervals.student_value(freedom, comparisons) * math.sqrt(squares) / self._total
        return Interval(self.estimate, max(self.estimate - reach, -1.0), min(self.estimate + reach, 1.0))

    @property
    def _total(self) -> float:
        return float(self._sums[0, 1])

    @property
    def _weight(self) -> float:
        """The denominator of a game, averaged as the ratio weighs them (Kish)."""
        return float(self._sums[0, 2]) / self._total

    def _residuals(self, power: int) -> float:
        """The sum over games of (above - estimate * below) ** power."""
        parts = [
            math.comb(power, n) * (-self.estimate) ** n * float(self._sums[power - n, n])
            for n in range(power + 1)
        ]
        total = math.fsum(parts)
        return total if abs(total) > _ROUNDING * abs(parts[0]) else 0.0
