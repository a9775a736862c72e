"""Skill and luck, from runs that play each opening deal several times. The deal is the unit of sampling."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.intervals import Interval, critical_value, student_value
from simkit.analysis.ratios import Ratio
from simkit.engine.results import Alliance, End, Results
from simkit.runs.storage.stored import StoredRun

_MOST_GROUPS = 1 << 16  # further deals are folded into these, so that memory does not grow
_FEWEST_DEALS = 10
_ROUNDING = 1e-9


class Deals(NamedTuple):
    wins: NDArray[np.float64]  # by deal, replay and seat; all 0 in a game that was cut off
    finished: NDArray[np.bool_]  # by deal and replay
    weights: NDArray[np.float64] | None = None  # like `wins`: one over the size of the seat's side


def deals_of(run: StoredRun) -> Iterator[Deals]:
    """Whole deals only: one that straddles chunks waits for the next, and a last part-deal is dropped."""
    replays, players = run.manifest.scenario.replays, run.manifest.scenario.players
    has_sides = run.manifest.game.alliance is Alliance.SIDES
    waiting = np.empty((0, 1 + players * (1 + has_sides)))
    for chunk in run.manifest.chunks:
        results = run.results_of(chunk)
        finished, weights = results.end != End.TURN_CAP, _weights(results) if has_sides else []
        games = np.vstack([waiting, np.column_stack([finished, *results.wins * finished, *weights])])
        whole, waiting = np.vsplit(games, [len(games) // replays * replays])
        deals = whole.reshape(-1, replays, games.shape[1])
        yield Deals(
            deals[..., 1 : 1 + players], deals[..., 0] > 0, deals[..., 1 + players :] if has_sides else None
        )


def _weights(results: Results) -> list[NDArray[np.float64]]:
    sides = results.seat_values["side"]
    return [1 / (sides == own).sum(axis=0) for own in sides]


def rivals_in(run: StoredRun) -> float:
    """The seats that play against each other, or the sides that do in an average game."""
    if not (run.manifest.game.sides and run.tally.finished):
        return run.manifest.scenario.players
    return run.tally.groups["side"].games.total() / run.tally.finished


def lone_player_wins(blocks: Iterable[Deals]) -> tuple[Ratio, int]:
    """The share of wins of a player who takes seat i in replay i, and the games that somebody won.

    Games that nobody won are left out, or a player as good as the rest would fall short of one in n.
    Each side that the player joins counts equally, so that one in n holds for n sides, however unequal.
    """
    share, games = Ratio(), 0
    for wins, _, weights in blocks:
        won = wins.any(axis=2)
        weight = won if weights is None else won * np.einsum("dss->ds", weights)
        share.add((np.einsum("dss->ds", wins) * weight).sum(axis=1), weight.sum(axis=1))
        games += int(won.sum())
    return share, games


def cut_off_share(run: StoredRun) -> Interval:
    share = Ratio()
    for _, finished, _ in deals_of(run):
        share.add((~finished).sum(axis=1), np.full(len(finished), finished.shape[1]))
    return share.share()


def skill_edge(share: Interval, rivals: float) -> Interval:
    if rivals == 1:
        return Interval(math.nan, -1.0, 1.0)
    return Interval(*((rivals * point - 1) / (rivals - 1) for point in share))


def deal_luck(blocks: Iterable[Deals], players: int) -> tuple[Interval, int]:
    """One minus the variance of winning within a deal over its whole variance, and the games used.

    Variances are summed over seats, each about its own mean. The interval is the jackknife's, over deals.
    """
    groups = _sums_by_deal(blocks, players)
    total = groups.sum(axis=0)
    games, count = int(total[0]), len(groups)
    if not games or _spread(total) < _ROUNDING * games:
        return Interval(math.nan, 0.0, 1.0), games
    luck = float(1 - total[1] / _spread(total))
    others = total - groups
    if count < _FEWEST_DEALS or _spread(others).min() < _ROUNDING * games:
        return Interval(max(luck, 0.0), 0.0, 1.0), games

    without_each = 1 - others[:, 1] / _spread(others)
    luck -= (count - 1) * (float(without_each.mean()) - luck)  # the bias from fitting the seats' means
    noise = student_value(count - 1) * math.sqrt((count - 1) * without_each.var())
    # Leave room for kinds of deal not yet seen. Where wins are rare, few deals carry the variance.
    means = total[3:] / games
    carried = groups[:, 2] - 2 * groups[:, 3:] @ means + groups[:, 0] * (means @ means)
    unseen = critical_value() ** 2 * float(carried @ carried / carried.sum() ** 2)
    luck, reach = min(max(luck, 0.0), 1.0), math.hypot(noise, unseen)
    return Interval(luck, max(luck - reach, 0.0), min(luck + reach, 1.0)), games


def _sums_by_deal(blocks: Iterable[Deals], players: int) -> NDArray[np.float64]:
    """Columns: finished games, squares within the deal, squares about zero, then each seat's wins."""
    groups, deals = np.zeros((_MOST_GROUPS, 3 + players)), 0
    for wins, finished, _ in blocks:
        usable = finished.sum(axis=1) > 1  # one game cannot show how a deal's games differ
        wins, finished = wins[usable], finished[usable]
        games, by_seat = finished.sum(axis=1), wins.sum(axis=1)
        residuals = (wins - (by_seat / games[:, None])[:, None]) * finished[..., None]
        within = (residuals**2).sum(axis=(1, 2)) * games / (games - 1)  # unbiased: this removes the noise
        sums = np.column_stack([games, within, (wins**2).sum(axis=(1, 2)), by_seat])
        np.add.at(groups, (deals + np.arange(len(sums))) % _MOST_GROUPS, sums)
        deals += len(sums)
    return groups[:deals]


def _spread(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(sums[..., 2] - (sums[..., 3:] ** 2).sum(axis=-1) / sums[..., 0])
