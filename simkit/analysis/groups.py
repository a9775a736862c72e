"""How often each side or role wins. Those at one table win and lose together, so the game is the unit."""

import math
from itertools import combinations

import numpy as np

from simkit.analysis import intervals
from simkit.analysis.intervals import Interval
from simkit.runs.group_sums import ROLE, SIDE, GroupSums
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally


class GroupWins:
    """`column` is "side" or "role". Each rate is a ratio of sums: wins over entrants."""

    def __init__(self, tally: Tally, manifest: Manifest, column: str) -> None:
        names, sums = manifest.game.groups[column], tally.groups.get(column, GroupSums())
        self.games = {name: sums.games[group] for group, name in enumerate(names)}
        self.seen = [name for name in names if self.games[name]]
        self._index = {name: group for group, name in enumerate(names)}
        products = sums.matrix(len(names))
        self._entrants, self._entrants_squared = products[0, 2::2], products[2::2, 2::2]
        self._rates = products[0, 1::2] / np.maximum(self._entrants, 1)
        # Each game's pull on a rate is its wins, less the rate times its entrants.
        mixed = products[1::2, 2::2] * self._rates
        expected = self._entrants_squared * np.outer(self._rates, self._rates)
        self._pulls = products[1::2, 1::2] - mixed - mixed.T + expected

    def rate(self, name: str, comparisons: int = 1) -> Interval:
        if not self.games[name]:
            return Interval(math.nan, 0.0, 1.0)
        group = self._index[name]
        weight = self._entrants_squared[group, group] / self._entrants[group]
        squares, games = max(self._pulls[group, group], 0) / weight**2, self._entrants[group] / weight
        share = min(float(self._rates[group]), 1.0)
        return intervals.effective_wilson(share, float(squares), float(games), comparisons)

    def pair_gaps(self, comparisons: int = 1) -> dict[tuple[str, str], Interval]:
        """How far each is ahead of each later one, with intervals that all hold together."""
        pairs = list(combinations(self.seen, 2))
        return {(a, b): self._lead(a, b, len(pairs) * comparisons) for a, b in pairs}

    def gap(self, comparisons: int = 1) -> Interval:
        pairs = list(self.pair_gaps(comparisons).values())
        return intervals.widest_gap(pairs) if pairs else Interval(math.nan, 0.0, 1.0)

    def _lead(self, a: str, b: str, comparisons: int) -> Interval:
        """Newcombe's interval for correlated shares, with room for a game that would have parted them."""
        one, other, i, j = (
            self.rate(a, comparisons),
            self.rate(b, comparisons),
            self._index[a],
            self._index[b],
        )
        spread = math.sqrt(max(self._pulls[i, i], 0) * max(self._pulls[j, j], 0))
        correlation = min(max(float(self._pulls[i, j]) / spread, -1), 1) if spread else 0
        unseen = intervals.critical_value(comparisons) / min(self.games[a], self.games[b])

        def reach(x: float, y: float) -> float:
            return math.sqrt(x**2 + y**2 - 2 * correlation * x * y + unseen**2)

        lead = one.estimate - other.estimate
        low = lead - reach(one.estimate - one.low, other.high - other.estimate)
        high = lead + reach(one.high - one.estimate, other.estimate - other.low)
        return Interval(lead, max(low, -1.0), min(high, 1.0))


def sides_keep_seats(tally: Tally, manifest: Manifest) -> bool:
    """Then the gap between seats is the gap between sides."""
    seats = range(manifest.scenario.players)
    return bool(manifest.game.sides) and all(len(tally.values.get((SIDE, seat), ())) == 1 for seat in seats)


def roles_are_inseparable(tally: Tally, manifest: Manifest) -> bool:
    """In a cooperative game, roles that sit at every table share every result, however they differ."""
    games = tally.groups.get(ROLE, GroupSums()).games
    return manifest.game.cooperative and len(games) > 1 and set(games.values()) == {tally.finished}
