"""The traced games of a run, on the clock: how long each takes, and how long its players wait."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.ratios import Ratio
from simkit.analysis.traced.traces import TracedChunk, traced_chunks
from simkit.runs.move_mix import options_faced
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.pace import Pace

_Array = NDArray[Any]


class TimedGames:
    """Finished games only, at the scenario's own pace."""

    def __init__(self, run: StoredRun) -> None:
        self.wait = Ratio()  # seconds between a player's moves, where others move in between
        self.first_out = Ratio()  # minutes that the game goes on once somebody is out
        lengths = [self._add(traced, run.manifest.scenario.pace) for traced in traced_chunks(run)]
        self.minutes: _Array = np.concatenate([np.zeros(0), *lengths])  # of play, without the set-up

    def _add(self, traced: TracedChunk, pace: Pace) -> _Array:
        game, options, at_once = traced.run.timed_moves(traced.chunk)
        turn, seat = traced.columns("moves", ["turn", "seat"])
        game, faced = game - traced.chunk.first, options_faced(options, at_once)
        games, finished, seconds = traced.chunk.count, traced.finished, _seconds(game, turn, faced, pace)

        waits = _waits(game, seat, faced, seconds)
        self.wait.add(*(np.bincount(game, each, games) * finished for each in (waits, waits > 0)))

        (out_turn,) = traced.by_seat("detail_seats", ["out_turn"])
        first_out = np.where(out_turn > 0, out_turn, traced.turns[:, None]).min(axis=1)
        self.first_out.add(
            np.bincount(game, seconds * (turn > first_out[game]), games) / 60 * finished, finished
        )

        whole = np.bincount(game, seconds, games) if pace.is_by_move else traced.turns * pace.seconds_per_turn
        return whole[finished] / 60


def _seconds(game: _Array, turn: _Array, faced: _Array, pace: Pace) -> _Array:
    """Of each move. Where only turns have a time, their moves share it."""
    if pace.is_by_move:
        return np.asarray(pace.seconds(0, faced == 1, faced > 1), np.float64)
    _, whose = np.unique(game << 32 | turn, return_inverse=True)
    takes_time = (faced > 0) & (turn > 0)
    return np.asarray(takes_time * pace.seconds_per_turn / np.bincount(whose, takes_time).clip(1)[whose])


def _waits(game: _Array, seat: _Array, faced: _Array, seconds: _Array) -> _Array:
    """Before each move, since the same seat's last."""
    ends = np.concatenate([[0], np.cumsum(seconds)])
    # A move that is made together with an earlier one starts when that does.
    starts = ends[np.maximum.accumulate(np.where(faced > 0, np.arange(len(faced)), 0))]
    order, waits = np.argsort(seat, kind="stable"), np.zeros(len(game))
    last, now = order[:-1], order[1:]
    waits[now] = (starts[now] - ends[last + 1]) * ((game[now] == game[last]) & (seat[now] == seat[last]))
    return waits.clip(0)
