"""The passes that a tally makes over every game. They are compiled, which halves their time."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives.integers import count_bits
from simkit.compiler.rule import rule
from simkit.engine.results import Alliance, End, Results

_DENSE_RANGE = 1 << 16


class Histogram(NamedTuple):
    counts: Counter[int]
    first_rows: dict[int, int]  # for each value


def histograms(table: NDArray[Any], left_out: NDArray[np.bool_]) -> list[Histogram]:
    """One for each column, of the rows that are not left out."""
    lowest, highest = (int(table.min()), int(table.max())) if table.size else (0, 0)
    if highest - lowest >= _DENSE_RANGE or max(-lowest, highest) >= 1 << 31:
        rows = np.flatnonzero(~left_out)
        found = [np.unique(column[rows], return_index=True, return_counts=True) for column in table.T]
        return [_histogram(values, rows[first], counts) for values, first, counts in found]
    bins = np.zeros((table.shape[1], highest - lowest + 1, 2), np.int64)
    _call(_fill_bins, _as_input(table, np.int32), _as_input(left_out, np.bool_), lowest, bins)
    used = [np.flatnonzero(column[:, 1]) for column in bins]
    return [_histogram(places + lowest, *column[places].T) for places, column in zip(used, bins, strict=True)]


def margins(results: Results, low_score_wins: bool) -> NDArray[np.int64]:
    """How far each game's sole winner is ahead of the best other score. Any other game has no margin: 0."""
    if results.alliance is Alliance.SIDES:
        return _margins_of_sides(results, low_score_wins)
    leads = np.empty(results.count, np.int64)
    scores, winners = (
        _as_input(results.seat_values["score"].T, np.int32),
        _as_input(results.winners, np.int32),
    )
    _call(_fill_leads, scores, winners, -1 if low_score_wins else 1, leads)
    return leads


def compile_tallying() -> None:
    """So that the first chunk need not wait for it."""
    nothing = np.zeros((1, 1), np.int32)
    histograms(nothing, np.zeros(1, np.bool_))
    margins(Results(0, 1, np.zeros(1, np.int8), nothing[0], {}, {"score": nothing}), low_score_wins=False)


def _margins_of_sides(results: Results, low_score_wins: bool) -> NDArray[np.int64]:
    """A side stands where its best member does."""
    merit = results.seat_values["score"].astype(np.int64) * (-1 if low_score_wins else 1)
    best, other = (
        merit.max(axis=0, where=seats, initial=-(1 << 32)) for seats in (results.won, ~results.won)
    )
    return np.where((results.end == End.WIN) & ~results.won.all(axis=0), best - other, 0)


@rule
def _fill_bins(table: Any, left_out: Any, lowest: int, bins: Any) -> None:
    for column in range(table.shape[1]):
        for row in range(len(table) - 1, -1, -1):
            if not left_out[np.uint64(row)]:
                place = np.uint64(table[np.uint64(row), column] - lowest)
                bins[column, place, 0] = row
                bins[column, place, 1] += 1


@rule
def _fill_leads(scores: Any, winners: Any, sign: int, leads: Any) -> None:
    for game in range(len(scores)):
        winners_merit, best_other = 0, -(1 << 32)
        for seat in range(scores.shape[1]):
            merit, won = sign * scores[game, seat], winners[game] >> seat & 1
            winners_merit += merit * won
            best_other = max(best_other, merit - (won << 40))
        leads[game] = (winners_merit - best_other) * (count_bits(winners[game]) == 1)


def _histogram(values: NDArray[Any], first_rows: NDArray[Any], counts: NDArray[Any]) -> Histogram:
    seen = values.tolist()
    return Histogram(
        Counter(dict(zip(seen, counts.tolist(), strict=True))),
        dict(zip(seen, first_rows.tolist(), strict=True)),
    )


def _as_input(values: NDArray[Any], item: type) -> NDArray[Any]:
    """Played or read from Parquet, it must look the same to numba, or there would be a kernel for each."""
    same: NDArray[Any] = np.ascontiguousarray(values, item).view()
    same.flags.writeable = False
    return same


def _call(function: Any, *arguments: Any) -> None:
    compile_kernel(function, arguments)(*arguments)
