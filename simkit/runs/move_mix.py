"""How many of a game's moves are forced and how many are real choices, which take longer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.results import AT_ONCE, GAME, OPTIONS, End, Results, Trace

# Each finished game has the terms 1, turns, forced moves and real choices. A mix sums their products.
MoveMix = list[list[int]]
_Array = NDArray[Any]


def options_faced(options: _Array, at_once: _Array | None) -> _Array:
    """Moves that seats make at once take the time of one: the first stands for all, and the rest get 0."""
    if at_once is None or not at_once.any():
        return options
    firsts, faced = np.flatnonzero(at_once == 0), np.zeros_like(options)
    faced[firsts] = np.maximum.reduceat(options, firsts)
    return faced


def moves_by_game(game: _Array, faced: _Array, games: int) -> tuple[_Array, _Array]:
    """The forced moves and the real choices. `game` rises from 0."""
    starts = game.searchsorted(np.arange(games + 1))
    forced, choices = (np.diff(np.flatnonzero(kind).searchsorted(starts)) for kind in (faced == 1, faced > 1))
    return forced, choices


def mix_of(results: Results, game: _Array, options: _Array, at_once: _Array | None) -> MoveMix:
    """From the columns of these games' moves."""
    moves = moves_by_game(game - results.first, options_faced(options, at_once), results.count)
    terms = np.array([np.ones(results.count), results.game_values["turns"], *moves], np.int64)
    terms *= results.end != End.TURN_CAP
    return (terms @ terms.T).tolist()


def traced_mix(results: Results, trace: Trace) -> MoveMix:
    return mix_of(results, *(trace.moves[:, field] for field in (GAME, OPTIONS, AT_ONCE)))


def merged(one: MoveMix, other: MoveMix) -> MoveMix:
    if not (one and other):
        return one or other
    return [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(one, other, strict=True)]
