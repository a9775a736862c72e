"""Turns as minutes: the set-up, and each turn at the length that its moves average in this run."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from simkit.analysis.intervals import Interval, student_value
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally


@dataclass(frozen=True)
class Clock:
    setup_minutes: float
    seconds_a_turn: float
    games: int = 0  # whose moves were counted; none where every turn takes the same time
    # Of a game's seconds, less what its turns would take at the average: their variance, and their
    # covariance with the turns' own seconds. Each is over the square of the average game's seconds.
    variance: float = 0.0
    covariance: float = 0.0

    def minutes(self, turns: Any) -> Any:
        return self.setup_minutes + np.multiply(turns, self.seconds_a_turn) / 60

    def doubt(self, minutes: float, comparisons: int = 1) -> float:
        """How far off so many minutes may be, only because a sample gave the length of a turn."""
        return (minutes - self.setup_minutes) * math.sqrt(self._squared_reach(comparisons))

    def interval(self, turns: Interval, comparisons: int = 1, averaged: int = 0) -> Interval:
        """`averaged` is the number of games, where `turns` is their mean. The sample is some of them."""
        minutes, low, high = (float(self.minutes(point)) for point in turns)
        if not (extra := self._squared_reach(comparisons, averaged)) or math.isnan(minutes):
            return Interval(minutes, low, high)
        extra *= (minutes - self.setup_minutes) ** 2
        below, above = (math.sqrt(max((bound - minutes) ** 2 + extra, 0)) for bound in (low, high))
        return Interval(minutes, max(minutes - below, min(self.setup_minutes, low)), minutes + above)

    def _squared_reach(self, comparisons: int, averaged: int = 0) -> float:
        if not self.variance:
            return 0.0
        shared = 2 * self.covariance / max(averaged, self.games) if averaged else 0
        return (self.variance / self.games + shared) * student_value(self.games - 1, comparisons) ** 2


def clock_of(tally: Tally, manifest: Manifest) -> Clock:
    pace = manifest.scenario.pace
    mix = max(tally.move_mix, manifest.move_mix, key=lambda mix: mix[0][0] if mix else 0)
    if not (pace.is_by_move and mix and mix[0][1]):
        return Clock(pace.setup_minutes, pace.seconds_per_turn)
    games, turns = mix[0][:2]
    seconds = pace.seconds(*mix[0][1:])
    each_turn, products = seconds / turns, np.array(mix, np.float64)
    beyond = np.array([0, -each_turn, pace.seconds_per_forced_move, pace.seconds_per_choice])
    scale = max(games - 1, 1) * (seconds / games) ** 2 or 1
    variance, covariance = (
        float(row @ beyond) / scale for row in (beyond @ products, each_turn * products[1])
    )
    if games < 2 or variance < 1e-12:  # rounding, where every turn is alike
        variance = covariance = 0.0
    return Clock(pace.setup_minutes, each_turn, games, variance, covariance)
