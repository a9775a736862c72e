"""Whether real games were won, and took their time, as the simulated ones would have it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from simkit.analysis.groups import GroupWins, sides_keep_seats
from simkit.analysis.intervals import ALPHA, critical_value
from simkit.runs.group_sums import SIDE
from simkit.runs.storage.stored import StoredRun
from simkit.studies.box.playtests.records import LOST, WON

_DRAWS = 3_999
_FOUR_TIMES_IN_FIVE = 0.84  # further standard errors, for a test to notice a difference that often


@dataclass(frozen=True)
class WinnerCheck:
    games: int
    chance: float  # of winners this far from the simulation's, were it right
    winner: str  # that strays furthest
    seen: int
    expected: float
    blind_to: float  # a smaller difference in a share of the wins could well be missed


@dataclass(frozen=True)
class Agreement:
    """Its two tests share one chance of a false alarm. Either is None where the games cannot make it."""

    chance_of_lengths: float | None
    winners: WinnerCheck | None

    @property
    def lengths_differ(self) -> bool:
        return self.chance_of_lengths is not None and self.chance_of_lengths < self._limit

    @property
    def winners_differ(self) -> bool:
        return self.winners is not None and self.winners.chance < self._limit

    @property
    def is_contradicted(self) -> bool:
        return self.lengths_differ or self.winners_differ

    @property
    def _limit(self) -> float:
        return ALPHA / (1 + (self.chance_of_lengths is not None and self.winners is not None))


def chances_of_winners(run: StoredRun) -> dict[str, float]:
    """Among games with one winner, as `Playtest.winner` names them."""
    tally, manifest = run.tally, run.manifest
    if not manifest.has_rivals:
        wins = {WON: float(tally.finished - tally.ends["loss"]), LOST: float(tally.ends["loss"])}
    elif manifest.game.sides:
        sides = GroupWins(tally, manifest, SIDE)
        wins = {side: sides.rate(side).estimate * sides.games[side] for side in sides.seen}
    else:
        wins = {str(seat): 0.0 for seat in range(manifest.scenario.players)}
        for (_, winners), games in tally.outcomes.items():
            if winners.bit_count() == 1:
                wins[str(winners.bit_length() - 1)] += games
    # What no simulated game showed is rare, but not impossible.
    total = sum(wins.values()) + len(wins) / 2
    return {winner: (count + 0.5) / total for winner, count in wins.items()}


def as_simulated(winner: str, run: StoredRun) -> str:
    """A seat stands for its side, where it always has the same one."""
    if not (winner.isdigit() and sides_keep_seats(run.tally, run.manifest)):
        return winner
    return run.manifest.game.sides[next(iter(run.tally.values[SIDE, int(winner)]))]


def check_winners(games: Sequence[tuple[str, Mapping[str, float]]]) -> WinnerCheck | None:
    """Each game is its real winner, and the simulated chances. Few games need a Monte Carlo test."""
    if not (games := [(winner, chances) for winner, chances in games if winner in chances]):
        return None
    names = list(dict.fromkeys(name for _, chances in games for name in chances))
    chances = np.array([[each.get(name, 0) for name in names] for _, each in games])
    seen, expected = np.array([sum(w == name for w, _ in games) for name in names]), chances.sum(axis=0)
    variances, generator = (chances * (1 - chances)).sum(axis=0).clip(1e-9), np.random.default_rng(0)
    tables = zip(*np.unique(chances, axis=0, return_counts=True), strict=True)
    drawn = sum(generator.multinomial(count, table, _DRAWS) for table, count in tables)
    strays = (seen - expected) ** 2 / variances
    as_far = np.count_nonzero(((drawn - expected) ** 2 / variances).sum(axis=1) >= strays.sum() - 1e-9)
    worst = int(strays.round(9).argmax())
    blind_to = (
        (critical_value(len(names) - 1 or 1) + _FOUR_TIMES_IN_FIVE) * variances.max() ** 0.5 / len(games)
    )
    chance = (int(as_far) + 1) / (_DRAWS + 1)
    return WinnerCheck(
        len(games), chance, names[worst], int(seen[worst]), float(expected[worst]), float(blind_to)
    )
