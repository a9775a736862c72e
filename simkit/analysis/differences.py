"""What changed between two runs: the other's figures minus the base's."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import chain, permutations

from simkit.analysis import intervals
from simkit.analysis.clock import Clock, clock_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import GroupWins
from simkit.analysis.headline import QUANTILES, headline_estimates, pair_gaps, seat_ratio
from simkit.analysis.intervals import Interval
from simkit.analysis.pairing import Chunks, Noise, measure_noise
from simkit.analysis.terms import Key, row_terms
from simkit.analysis.traced.detail import Detail
from simkit.analysis.traced.traces import detail_terms
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.scenario.target import GAPS, SHARES

_BY_STRATEGY_OR_SEAT = ("win_share", "strategy_win_share")
_OF_ALL_PAIRS = (*GAPS, "seat_ratio")
_FEWEST_GAMES = 30  # for the noise in an average to be measured at all
_NEGLIGIBLE_SHARE = {"unfinished": 0.001, "seat_gap": 0.01, "role_gap": 0.01}
_NEGLIGIBLE_OTHER_SHARE, _NEGLIGIBLE_FRACTION = 0.005, 0.02
_NOT_COMPARED = ("leader_wins", "move_use", "move_chosen")  # so many rows would drown the rest


class Change(StrEnum):
    CHANGED = "changed"
    UNCHANGED = "unchanged"  # any change is too small to matter
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Side:
    """One run, as a comparison needs it. Each source of terms covers its own metrics."""

    manifest: Manifest
    tally: Tally
    estimates: Sequence[Estimate]
    sources: Sequence[Callable[[], Chunks]]

    @property
    def rows(self) -> dict[Key, Estimate]:
        return {(row.metric, row.of): row for row in self.estimates}

    @property
    def clock(self) -> Clock:
        return clock_of(self.tally, self.manifest)


@dataclass(frozen=True)
class Difference:
    """`row` has the usual 95% interval. `joint` holds together with every other difference in its study."""

    row: Estimate
    joint: Interval
    base: Estimate
    other: Estimate

    @property
    def widened(self) -> "Difference":
        """With the joint interval in its row, for one that was picked from many."""
        return replace(self, row=replace(self.row, **self.joint._asdict()))

    @property
    def negligible(self) -> float:
        """The largest change that does not matter."""
        if self.row.metric in SHARES:
            return _NEGLIGIBLE_SHARE.get(self.row.metric, _NEGLIGIBLE_OTHER_SHARE)
        return _NEGLIGIBLE_FRACTION * abs(self.base.estimate)

    @property
    def change(self) -> Change:
        low, high = self.joint.low, self.joint.high
        if -self.negligible <= low and high <= self.negligible:
            return Change.UNCHANGED
        return Change.CHANGED if low > 0 or high < 0 else Change.UNCLEAR


def unpaired_difference(base: Estimate, other: Estimate) -> Difference:
    """A cautious one, from intervals that already hold together."""
    change = other.estimate - base.estimate
    joint = Interval(change, other.low - base.high, other.high - base.low)
    return Difference(replace(other, **joint._asdict()), joint, base, other)


def are_paired(base: Manifest, other: Manifest) -> bool:
    return base.scenario.seed == other.scenario.seed


def differences(base: Side, others: Sequence[Side]) -> list[list[Difference]]:
    """For each of the others, every figure that it shares with the base."""
    comparisons = [_Comparison(base, other) for other in others]
    count = sum(len(comparison.keys) for comparison in comparisons)
    return [[comparison.difference(key, count) for key in comparison.keys] for comparison in comparisons]


class _Comparison:
    def __init__(self, base: Side, other: Side) -> None:
        self.sides = (base, other)
        self.base, self.other = base.rows, other.rows
        play_alike = base.manifest.exact_identity == other.manifest.exact_identity
        play_alike &= base.manifest.scenario.pace == other.manifest.scenario.pace
        self.identical = play_alike and base.manifest.spans == other.manifest.spans
        measured = [key for key in self.base if self._is_comparable(key)]
        self.noise: dict[Key, Noise] = {}
        for sources in zip(base.sources, other.sources, strict=True):
            self._measure(measured, *sources)
        self.keys = [
            key for key in measured if key in self.noise or key[0] in _OF_ALL_PAIRS or _quantile_of(key)
        ]

    def _is_comparable(self, key: Key) -> bool:
        base, other = (side.manifest for side in self.sides)
        if key not in self.other or not math.isfinite(self.base[key].estimate + self.other[key].estimate):
            return False
        # Seat 2 of three is not seat 2 of six.
        by_seat = {f"{name}_mean" for name in ("score", *base.game.seat_columns)} | set(_BY_STRATEGY_OR_SEAT)
        if key[0] == "strategy_win_share" and len(set(base.scenario.strategies)) == 1:
            return False  # it is the seats' average
        return key[0] not in by_seat or base.scenario.players == other.scenario.players

    def _measure(self, keys: Sequence[Key], base: Callable[[], Chunks], other: Callable[[], Chunks]) -> None:
        samples = [next(iter(source()), (0, {}))[1] for source in (base, other)]
        if covered := [key for key in keys if all(key in sample for sample in samples)]:
            noise = measure_noise(
                (base(), {key: self.base[key].estimate for key in covered}),
                (other(), {key: self.other[key].estimate for key in covered}),
                are_paired(*(side.manifest for side in self.sides)),
            )
            self.noise |= dict.fromkeys(covered, noise)

    def difference(self, key: Key, comparisons: int) -> Difference:
        base, other = self.base[key], self.other[key]
        single, joint = (self._interval(key, count) for count in (1, comparisons))
        row = replace(other, **single._asdict(), games=min(base.games, other.games))
        return Difference(row, joint, base, other)

    def _interval(self, key: Key, comparisons: int) -> Interval:
        change = self.other[key].estimate - self.base[key].estimate
        if self.identical:
            return Interval(change, change, change)
        if key[0] in GAPS:
            low, high = self._gap_change(key[0], comparisons)
        elif key[0] == "seat_ratio":
            low, high = _extremes(
                *(seat_ratio(s.tally, s.manifest.scenario, comparisons) for s in self.sides)
            )
        elif level := _quantile_of(key):
            low, high = _extremes(*(_quantile(side, key, level, comparisons) for side in self.sides))
        else:
            _, low, high = self._linear({key: 1}, comparisons)
        limit = 1 if key[0] in SHARES else math.inf
        return Interval(change, max(min(low, change), -limit), min(max(high, change), limit))

    def _linear(self, weights: Mapping[Key, float], comparisons: int) -> Interval:
        key = next(iter(weights))
        change = sum(w * (self.other[k].estimate - self.base[k].estimate) for k, w in weights.items())
        games, is_share = min(self.base[key].games, self.other[key].games), key[0] in SHARES
        if games < (2 if is_share else _FEWEST_GAMES):
            return Interval(change, -math.inf, math.inf)
        variance, one_game = self.noise[key].of_difference(weights)
        # Two imagined games that went differently leave room for a rare effect that the sample missed.
        if is_share or not one_game:
            one_game = 1 / games**2
        error = math.sqrt(variance + 2 * one_game)
        reach = error * intervals.student_value(games - 1, comparisons)
        if key[0] == "minutes_mean" and self.sides[0].clock != self.sides[1].clock:
            doubts = (side.clock.doubt(side.rows[key].estimate, comparisons) for side in self.sides)
            reach = math.hypot(reach, *doubts)
        return Interval(change, change - reach, change + reach)

    def _gap_change(self, metric: str, comparisons: int) -> tuple[float, float]:
        """The gap is the widest pair's. It grows no more than the other's widest pair does, and no less
        than the base's; either may be any pair that the data cannot rule out."""
        base, other = (_pairs(side, metric, 4 * comparisons) for side in self.sides)
        gaps = [intervals.widest_gap(list(pairs.values())) for pairs in (base, other)]
        low, high = _extremes(*gaps)
        share, entrants = "win_share" if metric == "seat_gap" else "role_win", sorted({*chain(*base, *other)})
        if any((share, entrant) not in self.noise for entrant in entrants):
            return low, high
        changes = {
            (a, b): self._linear({(share, a): 1, (share, b): -1}, len(base) * comparisons)
            for a, b in permutations(entrants, 2)
        }

        def maybe_widest(pairs: Mapping[tuple[str, str], Interval], gap: Interval) -> list[Interval]:
            ahead = [pair for pair, lead in pairs.items() if lead.high >= gap.low]
            behind = [(b, a) for (a, b), lead in pairs.items() if -lead.low >= gap.low]
            return [changes[pair] for pair in ahead + behind]

        low = max(low, min(change.low for change in maybe_widest(base, gaps[0])))
        return low, min(high, max(change.high for change in maybe_widest(other, gaps[1])))


def _pairs(side: Side, metric: str, comparisons: int) -> dict[tuple[str, str], Interval]:
    if metric == "role_gap":
        return GroupWins(side.tally, side.manifest, "role").pair_gaps(comparisons)
    seats = pair_gaps(side.tally, side.manifest.scenario, comparisons)
    return {(str(a), str(b)): lead for (a, b), lead in seats.items()}


def _extremes(base: Interval, other: Interval) -> tuple[float, float]:
    return other.low - base.high, other.high - base.low


def _quantile_of(key: Key) -> float | None:
    unit, _, name = key[0].partition("_")
    return QUANTILES.get(name) if unit in ("turns", "minutes") else None


def _quantile(side: Side, key: Key, level: float, comparisons: int) -> Interval:
    """Whole turns make a quantile jump, which pairing cannot follow; so these differences are cautious."""
    turns = intervals.quantile(side.tally.values["turns", None], level, comparisons)
    return side.clock.interval(turns, comparisons) if key[0].startswith("minutes") else turns


def side_of(run: StoredRun) -> Side:
    detail = [row for row in Detail(run).ratios() if row.metric not in _NOT_COMPARED]
    sources = [partial(row_terms, run), partial(detail_terms, run)]
    return Side(run.manifest, run.tally, [*headline_estimates(run), *detail], sources)
