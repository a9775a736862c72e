"""A card's figures at one value. The training is the unit of sampling: each has its own player and deals."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval
from simkit.analysis.newcomer import Swap, swap_of
from simkit.analysis.ratios import Ratio
from simkit.analysis.stakes import Stakes, stakes_of
from simkit.analysis.trainings import across
from simkit.runs.storage.stored import StoredRun
from simkit.studies.price.gains import Gaining, Gains, gains_in
from simkit.studies.price.records import Value
from simkit.studies.price.verdicts import SELDOM, TRIFLE, Limits, Obstacle, Point

_MOST_STALLED = 0.05  # more of the games
_MOST_COPIES_KEPT = 0.5
_ONE_SIDED = 0.01

Runs = Sequence[StoredRun]  # one for each training


def ratio_of(above: NDArray[Any], below: NDArray[Any]) -> Ratio:
    ratio = Ratio()
    ratio.add(above, below)
    return ratio


def pooled(
    name: str, metric: str, of: str, samples: Sequence[Interval], games: int, bounds: tuple[float, float]
) -> Estimate:
    estimate, low, high = across(samples)
    return Estimate(name, metric, of, estimate, max(low, bounds[0]), min(high, bounds[1]), games)


class Meter:
    """Reads the runs of one study, and remembers those that many cards share."""

    def __init__(self, gaining: Gaining) -> None:
        self.gains = lru_cache(maxsize=20)(lambda run: gains_in(run, gaining))

    def popularity(self, name: str, card: str, free: Runs) -> tuple[Estimate, Estimate, Estimate]:
        """`gained_share`, `gained` and `win_when_gained`."""
        facts, gains = free[0].manifest.game, [self.gains(run) for run in free]
        return popularity_of(name, card, gains, list(facts.cards).index(card), facts.goal == "score")

    def point(self, name: str, card: str, value: Value | None, free: Runs, banned: Runs) -> Point:
        swaps = swaps_of(free, banned)
        popularity, cost = self.popularity(name, card, free), ban_cost(name, card, swaps)
        stakes = _stakes(free)
        limits, obstacle = Limits(TRIFLE * stakes.whole, stakes.excess), None
        if _cut_off(banned) - _cut_off(free) > _MOST_STALLED or not cost.games:
            obstacle = Obstacle.STALLS
        elif cost.low > limits.excess:
            pass  # even a ban that only half worked has shown it
        elif _is_one_sided(stakes, free, swaps):
            obstacle = Obstacle.ONE_SIDED
        elif self._is_forced(card, free, banned):
            obstacle = Obstacle.FORCED
        number = list(free[0].manifest.game.cards).index(card)
        takers = sum(_popularity(self.gains(run), number)[0].share().low >= SELDOM for run in free)
        return Point(value, *popularity, cost, limits, obstacle, 2 * takers > len(free))

    def _is_forced(self, card: str, free: Runs, banned: Runs) -> bool:
        number = list(free[0].manifest.game.cards).index(card)
        before, after = (
            fmean(gains.of_first_player(gains.chosen)[:, number].mean() for gains in map(self.gains, runs))
            for runs in (free, banned)
        )
        return after > max(_MOST_COPIES_KEPT * before, SELDOM)


def swaps_of(free: Runs, banned: Runs) -> list[Swap]:
    return [swap_of(after, before, "ban_cost") for before, after in zip(free, banned, strict=True)]


def ban_cost(name: str, of: str, swaps: Sequence[Swap]) -> Estimate:
    losses = [Interval(0 - swap.gain.estimate, -swap.gain.high, -swap.gain.low) for swap in swaps]
    games = sum(swap.gain.games for swap in swaps) * all(swap.gain.games for swap in swaps)
    most = math.inf if swaps[0].is_for_score else 1
    return pooled(name, "ban_cost", of, losses, games, (-most, most))


def popularity_of(
    name: str, card: str, gains: Sequence[Gains], number: int, for_score: bool
) -> tuple[Estimate, Estimate, Estimate]:
    taken, gained, won = zip(*(_popularity(each, number) for each in gains), strict=True)
    games, seen = sum(ratio.games for ratio in taken), [ratio for ratio in won if ratio.games]
    payoffs = [ratio.mean() if for_score else ratio.share() for ratio in seen]
    bounds = (-math.inf, math.inf) if for_score else (0, 1)
    return (
        pooled(name, "gained_share", card, [ratio.share() for ratio in taken], games, (0, 1)),
        pooled(name, "gained", card, [ratio.mean() for ratio in gained], games, (0, math.inf)),
        pooled(name, "win_when_gained", card, payoffs, sum(ratio.games for ratio in seen), bounds),
    )


def _popularity(gains: Gains, card: int) -> tuple[Ratio, Ratio, Ratio]:
    copies, chosen = (counts[gains.finished, :, card] for counts in (gains.copies, gains.chosen))
    seats, has_any = np.full(len(copies), copies.shape[1]), copies > 0
    return (
        ratio_of((chosen > 0).sum(axis=1), seats),
        ratio_of(copies.sum(axis=1), seats),
        ratio_of((gains.payoffs[gains.finished] * has_any).sum(axis=1), has_any.sum(axis=1)),
    )


def _is_one_sided(stakes: Stakes, free: Runs, swaps: Sequence[Swap]) -> bool:
    if stakes.is_score:
        return False
    shares = [stakes.fair_share, fmean(swap.newcomer.estimate for swap in swaps)]
    rivals = free[0].manifest.scenario.players if free[0].manifest.has_rivals else 1
    return stakes.excess * rivals < TRIFLE or min(shares) > 1 - _ONE_SIDED


def _stakes(free: Runs) -> Stakes:
    each = [stakes_of(run) for run in free]
    return Stakes(each[0].is_score, fmean(s.whole for s in each), fmean(s.fair_share for s in each))


def _cut_off(runs: Runs) -> float:
    return fmean(run.tally.ends["turn_cap"] / max(run.tally.games, 1) for run in runs)
