"""The pace of real tables, from their timed games.

A game takes a set-up, plus its simulated minutes of play times a factor. Real games scatter round that in
proportion to their length, so the fit is by gamma quasi-likelihood (Wedderburn, 1974). Intervals come from
its profile, and so allow for every set-up that the games cannot rule out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import chdtri, fdtrc, ndtr, stdtr

from simkit.analysis.intervals import ALPHA, Interval, critical_value, student_value
from simkit.studies.box.playtests.bounded_slope import share_of_usual

Array = NDArray[np.float64]
_USUAL_SCATTER = 0.2  # of tables' paces. It only weighs one table against another
_LEAST_SCATTER = 0.03  # since times are rounded
_SETUPS, _LEVELS, _POINTS = 33, 1201, 400


@dataclass(frozen=True)
class Timings:
    """The games of one number of players, with one set of rules."""

    players: int
    real: Array  # minutes, with the set-up
    simulated: Array  # minutes of play


class Fit:
    """`setup` is kept as given unless the games speak against it."""

    def __init__(self, tables: Sequence[Timings], setup: float) -> None:
        self._tables, self._counts = tables, np.array([len(table.real) for table in tables])
        self._real = np.array([table.real.mean() for table in tables])
        self._play = np.array([table.simulated.mean() for table in tables])
        self._variances = np.array([table.simulated.var() for table in tables])
        self.games = int(self._counts.sum())
        self._freedom = self.games - 1 - (len(tables) > 1 and self.games > 3)
        self._weights = 1 / (self._variances / (setup + self._play) ** 2 + _USUAL_SCATTER**2)

        shortest = self._shortest = min(float(table.real.min()) for table in tables)
        setups, factors = self._candidates(min(setup, shortest / 2), shortest)
        deviances = sum(
            2 * weight * count * _unit_deviance(real / (setups + factors * play))
            for weight, count, real, play in zip(
                self._weights, self._counts, self._real, self._play, strict=True
            )
        )
        deviances = np.where(factors > 0, deviances, np.inf)
        best = np.unravel_index(deviances.argmin(), deviances.shape)
        self._deviance, self._best = float(deviances[best]), (float(setups[best]), float(factors[best]))
        within = deviances <= self._deviance + self._allowance
        self._plausible = setups[within], factors[within], deviances[within] - self._deviance
        chosen = (0, deviances[0].argmin()) if within[0].any() else best
        self.setup, self.factor = float(setups[chosen]), float(factors[chosen])

    def _candidates(self, preferred: float, shortest: float) -> tuple[Array, Array]:
        """A row for each set-up, the preferred one first. None can be longer than the shortest game."""
        level, play = (
            np.average(each, weights=self._weights * self._counts) for each in (self._real, self._play)
        )
        scatter = np.concatenate([table.real for table in self._tables]).std() / level + _USUAL_SCATTER
        span = min(0.3 + 3 * student_value(max(self._freedom, 1)) * scatter / math.sqrt(self.games), 5)
        setups = np.array([preferred, *np.linspace(0, 0.99 * shortest, _SETUPS)])[:, None]
        factors = (level * np.exp(np.linspace(-span, span, _LEVELS)) - setups).clip(0) / play
        return np.broadcast_to(setups + 1e-12, factors.shape), factors

    @cached_property
    def _dispersions(self) -> tuple[float, float]:
        """Pearson's, of the real games; and what the simulated games would give with no other scatter."""
        setup, factor = self._best
        means = setup + factor * self._play
        squares = [
            np.sum((table.real / mean - 1) ** 2) for table, mean in zip(self._tables, means, strict=True)
        ]
        simulated = factor**2 * self._variances / means**2 + _LEAST_SCATTER**2
        return (
            float(self._weights @ squares) / max(self._freedom, 1),
            float((self._weights * self._counts) @ simulated) / self.games,
        )

    @property
    def _allowance(self) -> float:
        return self._dispersion * student_value(max(self._freedom, 1)) ** 2

    @property
    def _dispersion(self) -> float:
        """A few games may happen to agree, so two imagined ones that vary as simulated games do are added."""
        real, simulated = self._dispersions
        return max(real, (self._freedom * real + 2 * simulated) / (self._freedom + 2))

    @property
    def is_bounded(self) -> bool:
        """One game says nothing of how much tables differ."""
        return self.games > 1

    def mean(self, simulated: Array) -> Interval:
        """Minutes in all, at a table whose simulated games take these minutes of play."""
        play = float(simulated.mean())
        setups, factors, excess = self._plausible
        weights = self._weights * self._counts / (self._best[0] + self._best[1] * self._play) ** 2
        middle = float(np.average(self._play, weights=weights))
        spread = math.sqrt(np.average((self._play - middle) ** 2, weights=weights)) + 1e-4 * middle
        room = self._shortest / middle * spread * math.sqrt(weights.sum() / self._dispersion)
        within = excess <= self._allowance * share_of_usual(room, (play - middle) / spread)
        minutes, low, high = self._interval(
            self.setup + self.factor * play, (setups + factors * play)[within]
        )
        chance = critical_value() * self.factor * float(simulated.std()) / math.sqrt(len(simulated))
        below, above = (math.hypot(bound - minutes, chance) for bound in (low, high))
        return Interval(minutes, max(minutes - below, low / 2), minutes + above)

    @property
    def setup_range(self) -> Interval:
        return self._interval(self.setup, self._plausible[0])

    @property
    def factor_range(self) -> Interval:
        return self._interval(self.factor, self._plausible[1])

    def _interval(self, estimate: float, plausible: Array) -> Interval:
        if not self.is_bounded:
            return Interval(estimate, 0.0, math.inf)
        return Interval(
            estimate, float(plausible.min(initial=estimate)), float(plausible.max(initial=estimate))
        )

    @cached_property
    def _variation(self) -> tuple[float, float]:
        """The squared coefficient of variation of the real games, and of the simulated ones."""
        weight = float(np.average(self._weights, weights=self._counts))
        return self._dispersions[0] / weight, self._dispersions[1] / weight

    @cached_property
    def _doubt_of_variation(self) -> tuple[float, float]:
        """The real variation's degrees of freedom, and its correlation with the mean, by the delta method.

        Lengths have a long tail. Games that happen to miss it seem both shorter and more alike than they are.
        """
        (real, simulated), (setup, factor) = self._variation, self._best
        lengths = [setup + factor * table.simulated for table in self._tables]
        stretch = (1 + max(real, simulated)) / (1 + simulated) * (1 + _LEAST_SCATTER**2)
        second, third, fourth = (
            float(
                np.average([np.mean((each / each.mean()) ** power) for each in lengths], weights=self._counts)
            )
            * stretch ** math.comb(power, 2)
            for power in (2, 3, 4)
        )
        variance = fourth - second**2 - 4 * second * (third - second) + 4 * second**2 * (second - 1)
        covariance = third - second - 2 * second * (second - 1)
        freedom = max(self._freedom, 1) * min(2 * (second - 1) ** 2 / variance, 1)
        return max(freedom, 1), covariance / math.sqrt(variance * (second - 1))

    @cached_property
    def scatter(self) -> Interval:
        """How much tables differ beyond what the simulated games do, as the deviation of a logarithm."""
        (real, simulated), (freedom, _) = self._variation, self._doubt_of_variation
        variances = [real, *(real * freedom / chdtri(freedom, p) for p in (ALPHA / 2, 1 - ALPHA / 2))]
        return Interval(*(math.sqrt(max(math.log((1 + v) / (1 + simulated)), 0)) for v in variances))

    def quantile(self, simulated: Array, level: float) -> Interval:
        """Of real games at a table whose simulated games take these minutes of play."""
        minutes, mean = self.setup + self.factor * simulated, self.mean(simulated)
        middle, *others = (scattered_quantile(minutes, scatter, level) for scatter in self.scatter)
        if not self.is_bounded:
            return Interval(middle, 0.0, math.inf)
        correlation = self._doubt_of_variation[1] * (1 if others[1] > others[0] else -1)

        def reach(of_mean: float, of_scatter: float) -> float:
            one, other = abs(math.log(of_mean / mean.estimate)), abs(math.log(of_scatter / middle))
            return math.exp(math.sqrt(max(one**2 + other**2 + 2 * correlation * one * other, 0)))

        below, above = reach(mean.low, min(*others, middle)), reach(mean.high, max(*others, middle))
        return Interval(middle, middle / below, middle * above)

    @property
    def chance_of_misfit(self) -> float | None:
        """That the tables would stray this far from the fit, were the simulation right."""
        chances = [
            chance for chance in (self._chance_of_straying(), self._chance_of_trend()) if chance is not None
        ]
        return min(len(chances) * min(chances), 1) if chances else None

    def _chance_of_trend(self) -> float | None:
        """The likeliest misfit is that larger tables are slower. Looking for just that takes fewer games."""
        players = np.repeat([table.players for table in self._tables], self._counts)
        if players.min() == players.max() or self.games < 4:
            return None
        setup, factor = self._best
        means, weights = (
            np.repeat(each, self._counts) for each in (setup + factor * self._play, self._weights)
        )
        strays = np.concatenate([table.real for table in self._tables]) / means
        lever, strays = (each - np.average(each, weights=weights) for each in (players, strays))
        spread, freedom = float(weights @ lever**2), self.games - 2
        slope = float(weights @ (lever * strays)) / spread
        dispersion = max(float(weights @ (strays - slope * lever) ** 2) / freedom, self._dispersions[1])
        return float(2 * stdtr(freedom, -abs(slope) * math.sqrt(spread / dispersion)))

    def _chance_of_straying(self) -> float | None:
        tables, freedom = len(self._tables), self.games - len(self._tables)
        if tables < 2 or freedom < 2:
            return None
        squares = [np.sum((table.real / table.real.mean() - 1) ** 2) for table in self._tables]
        dispersion = max(float(self._weights @ squares) / freedom, self._dispersions[1])
        # The set-up often lies at one of its limits, so it is not counted as fitted.
        return float(fdtrc(tables - 1, freedom, self._deviance / (tables - 1) / dispersion))


def _unit_deviance(ratio: Array) -> Array:
    return ratio - 1 - np.log(ratio)


def share_within(minutes: Array, scatter: float, limit: float) -> float:
    """Of games, once each table's own pace has stretched or shrunk them."""
    if not scatter or limit <= 0:
        return float(np.mean(minutes <= limit))
    return float(ndtr(np.log(limit / minutes.clip(1e-9)) / scatter + scatter / 2).mean())


def scattered_quantile(minutes: Array, scatter: float, level: float) -> float:
    if not scatter:
        return float(np.quantile(minutes, level))
    # Evenly spaced ones do as well as all, and are quicker.
    minutes = np.sort(minutes)[(2 * np.arange(_POINTS) + 1) * len(minutes) // (2 * _POINTS)]
    most = float(minutes.max()) * math.exp(4 * scatter)
    return float(brentq(lambda limit: share_within(minutes, scatter, limit) - level, 0, most, rtol=1e-5))
