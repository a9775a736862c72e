"""The table of results, and the equilibrium mix."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval
from simkit.analysis.ratios import Ratio
from simkit.studies.matchups.equilibrium import equilibrium, weight_ranges

Pair = tuple[str, str]
# A row for each of the two seatings and a column for each deal. NaN marks a game that was cut off.
Games = NDArray[np.float64]

LEVEL = 0.02  # of the wins, either side of a half
_UNBOUNDED = 1e3  # standard deviations


class Tournament:
    """`results` has each pair once: the first one's share of each win, or `by_score` its lead in points."""

    def __init__(
        self, name: str, entrants: Sequence[str], results: Mapping[Pair, Games], by_score: bool = False
    ) -> None:
        self.name, self.entrants, self.by_score = name, list(entrants), by_score
        self.even, metric = (0.0, "matchup_score") if by_score else (0.5, "matchup")
        self.rows: dict[Pair, Estimate] = {}
        self.joint: dict[Pair, Estimate] = {}  # with intervals that all hold together
        pairs, mirror, squares = list(combinations(entrants, 2)), 2 * self.even, 0.0
        for a, b in pairs:
            games, ratio = results.get((a, b), np.zeros((2, 0))), Ratio()
            finished = np.isfinite(games).sum(axis=0)
            ratio.add(np.nansum(games, axis=0), finished)  # a deal's two games are one unit of sampling
            squares, count = squares + float(np.nansum(games**2)), int(finished.sum())
            for rows, comparisons in ((self.rows, 1), (self.joint, len(pairs))):
                result = (ratio.mean if by_score else ratio.share)(comparisons)
                opposite = (mirror - point for point in (result.estimate, result.high, result.low))
                rows[a, b] = Estimate(name, metric, f"{a} vs {b}", *result, count)
                rows[b, a] = Estimate(name, metric, f"{b} vs {a}", *Interval(*opposite), count)
        # How far one game usually is from even. Scores count as level within the same part of that as wins.
        self._spread = math.sqrt(squares / self.games) if by_score and squares else 0.5
        self.level = float(f"{2 * LEVEL * self._spread:.1g}")

    def is_ahead(self, one: str, other: str) -> bool:
        return one != other and self.joint[one, other].low > self.even

    def is_level(self, one: str, other: str) -> bool:
        row = self.joint[one, other]
        return row.low >= self.even - self.level and row.high <= self.even + self.level

    def beats(self, one: str, other: str) -> bool:
        """With enough games somebody is always ahead, so a lead that is surely tiny does not count."""
        return self.is_ahead(one, other) and not self.is_level(one, other)

    @property
    def unmeasured(self) -> list[Pair]:
        return [pair for pair in combinations(self.entrants, 2) if not self.rows[pair].games]

    def table(self, field: str = "estimate", joint: bool = False) -> NDArray[np.float64]:
        rows, everyone = self.joint if joint else self.rows, self.entrants
        return np.array(
            [[self.even if a == b else getattr(rows[a, b], field) for b in everyone] for a in everyone]
        )

    @cached_property
    def weights(self) -> dict[str, Estimate]:
        """Unknown until every pair has finished a game."""
        mix = np.full(len(self.entrants), np.nan) if self.unmeasured else equilibrium(self.table())
        least = np.fmax((self.table("low", joint=True) - self.even) / self._spread, -_UNBOUNDED)
        shares = (
            Interval(weight, min(low, weight), max(high, weight))
            for weight, (low, high) in zip(mix.tolist(), weight_ranges(least).tolist(), strict=True)
        )
        return {
            entrant: Estimate(self.name, "nash_weight", entrant, *share, self.games)
            for entrant, share in zip(self.entrants, shares, strict=True)
        }

    @property
    def games(self) -> int:
        return sum(row.games for row in self.rows.values()) // 2

    @property
    def estimates(self) -> list[Estimate]:
        return [self.rows[pair] for pair in permutations(self.entrants, 2)]
