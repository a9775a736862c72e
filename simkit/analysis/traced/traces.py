"""The metrics of the detail sample, as ratios of sums over its finished games."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.terms import Terms
from simkit.engine.results import NO_SEAT
from simkit.kit.moves import kind_of
from simkit.runs.storage.manifest import Chunk
from simkit.runs.storage.stored import StoredRun

TENTHS = range(1, 10)
_HALFWAY = 5
_Array = NDArray[Any]


class TracedChunk:
    """The games of one chunk, in order. Values by seat have a row for each game."""

    def __init__(self, run: StoredRun, chunk: Chunk) -> None:
        self.run, self.chunk = run, chunk
        games = run.part(chunk, "games", ["end", "turns"])
        self.finished: _Array = games["end"].cast("string").to_numpy() != "turn_cap"
        self.turns: _Array = games["turns"].to_numpy().astype(np.int64)
        (self.wins,) = self.by_seat("seats", ["win"])

    def columns(self, table: str, names: list[str]) -> list[_Array]:
        part = self.run.part(self.chunk, table, names)
        return [part[name].to_numpy() for name in names]

    def by_seat(self, table: str, names: list[str]) -> list[_Array]:
        return [values.reshape(self.chunk.count, -1) for values in self.columns(table, names)]


def traced_chunks(run: StoredRun) -> Iterator[TracedChunk]:
    return (TracedChunk(run, chunk) for chunk in run.chunks_with("moves"))


def detail_terms(run: StoredRun) -> Iterator[tuple[int, Terms]]:
    """(first game, terms) for each traced chunk. A game that was cut off adds nothing to either sum."""
    for traced in traced_chunks(run):
        terms = _standings(traced) if run.manifest.has_rivals else {}
        terms |= _choices(traced) | _elimination(traced) | _tallies(traced)
        finished = traced.finished
        for key, (above, below) in terms.items():
            terms[key] = above * finished, below * finished
        yield traced.chunk.first, terms


def _standings(traced: TracedChunk) -> Terms:
    game, turn, leader, last = traced.columns("moves", ["game", "turn", "leader", "last"])
    games = np.arange(traced.chunk.count)
    ends_turn = np.ones(len(game), bool)
    ends_turn[:-1] = (game[1:] != game[:-1]) | (turn[1:] != turn[:-1])
    ends_turn &= turn > 0
    game, turn, leader, last = (values[ends_turn] for values in (game, turn, leader, last))
    game -= traced.chunk.first
    moments = game << 32 | turn

    def goes_on_to_win(seats: _Array, tenth: int) -> tuple[_Array, _Array]:
        row = moments.searchsorted(games << 32 | tenth * traced.turns // 10, side="right") - 1
        known = row >= game.searchsorted(games)
        seat = np.full(len(games), NO_SEAT)
        seat[known] = seats[row[known]]
        return traced.wins[games, seat] * (seat != NO_SEAT), seat != NO_SEAT

    led, by = game[leader != NO_SEAT], leader[leader != NO_SEAT]
    changes = np.bincount(led[1:][(led[1:] == led[:-1]) & (by[1:] != by[:-1])], minlength=len(games))
    return {
        ("lead_changes", ""): (changes, traced.finished),
        ("comeback", ""): goes_on_to_win(last, _HALFWAY),
        **{("leader_wins", str(tenth)): goes_on_to_win(leader, tenth) for tenth in TENTHS},
    }


def _choices(traced: TracedChunk) -> Terms:
    game, code, options = traced.columns("moves", ["game", "code", "options"])
    game, games = game - traced.chunk.first, traced.chunk.count
    names = list(traced.run.manifest.game.moves)
    moves = np.bincount(game, minlength=games)
    kinds = kind_of(code.astype(np.int64))  # type: ignore[arg-type]
    uses = np.bincount(kinds * games + game, minlength=len(names) * games).reshape(-1, games)
    legal = traced.columns("detail_games", [f"legal:{name}" for name in names])
    return {
        ("real_choices", ""): (np.bincount(game[options > 1], minlength=games), moves),
        ("choices_mean", ""): (np.bincount(game, options, minlength=games), moves),
        **{("move_use", name): (uses[kind], traced.finished) for kind, name in enumerate(names)},
        **{("move_chosen", name): (uses[kind], legal[kind]) for kind, name in enumerate(names)},
    }


def _elimination(traced: TracedChunk) -> Terms:
    out_turn, turns_taken = traced.by_seat("detail_seats", ["out_turn", "turns_taken"])
    out, turns = out_turn > 0, traced.turns[:, None]
    if out.any() and traced.run.part(traced.chunk, "moves", ["at_once"]).num_columns:
        turns_taken = np.maximum(turns_taken, _turns_moved_in(traced, out.shape[1]))
    spent_out = out * np.maximum(turns - out_turn, 0) / np.maximum(turns, 1)
    return {
        ("early_out", ""): ((out & (turns_taken < 2)).mean(axis=1), traced.finished),
        ("sitting_out", ""): (spent_out.mean(axis=1), traced.finished),
    }


def _turns_moved_in(traced: TracedChunk, players: int) -> _Array:
    """By game and seat. A turn of sealed moves is everyone's, though only one seat begins it."""
    game, turn, seat = traced.columns("moves", ["game", "turn", "seat"])
    moved = np.unique((((game - traced.chunk.first) * players + seat) << 32 | turn)[turn > 0]) >> 32
    return np.bincount(moved, minlength=traced.chunk.count * players).reshape(-1, players)


def _tallies(traced: TracedChunk) -> Terms:
    tallies = traced.run.manifest.game.tallies
    keys = [(name, label) for name, tally in tallies.items() for label in tally.labels]
    counts = traced.columns("detail_games", [f"{name}:{label}" for name, label in keys]) if keys else []
    return {
        (f"{name}_mean", label): (count, traced.finished)
        for (name, label), count in zip(keys, counts, strict=True)
    }
