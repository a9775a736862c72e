"""The arrays that kernels fill. The caller owns them, so nothing is allocated while games are played."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.contract.layout import Layout, Sizes


class End(IntEnum):
    WIN = 0
    SHARED = 1
    LOSS = 2
    TURN_CAP = 3


class Alliance(Enum):
    """Who wins together."""

    NONE = auto()
    SIDES = auto()  # as the seat column `side` has them
    TABLE = auto()

    @classmethod
    def of(cls, sides: bool, cooperative: bool) -> "Alliance":
        return cls.TABLE if cooperative else cls.SIDES if sides else cls.NONE


# The rows of a kernel's `games` array. The game's own columns follow them.
STATUS, WINNERS, TURNS, ROUNDS, OWN_COLUMNS = range(5)
FINISHED, CUT_OFF, LEFT_TO_GENERAL_ENGINE = range(3)

# The rows of its `seats` array are `score` and the game's own, each indexed by game and then seat.
SCORE = 0


class Job:
    """Which games a kernel is to play, and how far it has come."""

    seed: int
    first: int
    count: int
    rotate: bool
    replays: int  # games in a row that share an opening deal
    traced: bool
    fast_loop: int  # which fast loop plays every seat, if one can
    after_lanes: bool  # play only the games that lanes left
    done: int
    moves_traced: int
    rollouts: int  # games that search players imagined
    one_decision: bool  # leave the next move of the state that is given in `move`, and play nothing
    move: int
    check_below: int  # games with lower numbers have every move checked
    check_one_in: int  # and so has this share of the rest, unless it is 0
    stop: bool  # set by another thread
    alive: bool  # cleared by another thread


@dataclass(eq=False)
class Results:
    """Games `first` to `first + count - 1`. Seat values are indexed by seat, then game."""

    first: int
    players: int
    end: NDArray[np.int8]
    winners: NDArray[np.int32]
    game_values: dict[str, NDArray[Any]]
    seat_values: dict[str, NDArray[Any]]
    alliance: Alliance = Alliance.NONE

    @cached_property
    def won(self) -> NDArray[np.bool_]:
        """By seat and game."""
        return np.asarray(self.winners >> np.arange(self.players, dtype=np.int32)[:, None] & 1, bool)

    @cached_property
    def ways(self) -> NDArray[np.uint8]:
        """Between how many seats or sides each game's win is split; 1 where nobody won."""
        if self.alliance is Alliance.NONE:
            return np.maximum(np.bitwise_count(self.winners), 1)
        ways = np.zeros(self.count, np.uint8)
        if self.alliance is Alliance.SIDES:
            sides = self.seat_values["side"]
            for side in range(int(sides.max(initial=0)) + 1):
                ways += np.any(self.won & (sides == side), axis=0)
        return np.maximum(ways, 1)

    @property
    def wins(self) -> NDArray[np.float64]:
        """By seat and game. Each member of a side has the whole of its side's share."""
        return self.won / self.ways.astype(np.float64)

    @property
    def count(self) -> int:
        return len(self.end)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Results) and all(map(np.array_equal, self._arrays(), other._arrays()))

    def _arrays(self) -> list[NDArray[Any]]:
        return [self.end, self.winners, *self.game_values.values(), *self.seat_values.values()]

    def of_games(self, first: int, count: int) -> "Results":
        rows = slice(first - self.first, first - self.first + count)
        game_values = {name: values[rows] for name, values in self.game_values.items()}
        seat_values = {name: values[:, rows] for name, values in self.seat_values.items()}
        end, winners = self.end[rows], self.winners[rows]
        return Results(first, self.players, end, winners, game_values, seat_values, self.alliance)

    @classmethod
    def from_kernel(
        cls,
        first: int,
        games: NDArray[np.int32],
        seats: NDArray[np.int32],
        game_columns: Sequence[str],
        seat_columns: Sequence[str],
        *,
        alliance: Alliance = Alliance.NONE,
    ) -> "Results":
        winners = games[WINNERS]
        end = (np.bitwise_count(winners) > 1).view(np.int8)
        end[winners == 0] = End.LOSS
        end[games[STATUS] == CUT_OFF] = End.TURN_CAP
        game_values = dict(zip(["turns", "rounds", *game_columns], games[TURNS:], strict=True))
        seat_values = dict(zip(["score", *seat_columns], seats.transpose(0, 2, 1), strict=True))
        results = cls(first, seats.shape[2], end, winners, game_values, seat_values, alliance)
        if alliance is not Alliance.NONE:
            end[(end == End.SHARED) & (results.ways == 1)] = End.WIN
        return results


NO_SEAT = -1

# The columns of a trace's `moves`. LEADER and LAST are the sole first and last seats after the move.
# AT_ONCE is 1 for a sealed move that is made together with the one before it.
GAME, TURN, SEAT, MOVE, OPTIONS, LEADER, LAST, AT_ONCE, MOVE_FIELDS = range(9)

# The first entries of a trace's `seats`; the copies dealt of each card follow them.
OUT_TURN, TURNS_TAKEN, DEALT = range(3)


@dataclass
class Trace:
    """The same games, move by move."""

    moves: NDArray[np.int64]  # by move and field
    games: NDArray[
        np.int32
    ]  # by game: how often each kind of move, then each card, was legal; then the tallies
    seats: NDArray[np.int32]  # by game and seat


JOB = Layout(Job, Sizes(0, 0, 0)).dtype
