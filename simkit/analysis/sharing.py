"""Wins that several seats share, as partners do. A seat's share is then less than how often it wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from simkit.analysis import intervals
from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval, Sample
from simkit.runs.tally import Tally

_COMMON = 0.01  # of finished games; with fewer, a share and a rate of winning print much alike
_FEWEST_WINS_TOGETHER = 10  # to tell partners from players who happened to tie


@dataclass(frozen=True)
class Teams:
    """Seats that won together or not at all, in every game."""

    seats: Sequence[tuple[int, ...]]
    wins: Sequence[Interval]  # of finished games
    gap: Interval | None  # between the best and the worst; None for one team

    @property
    def are_even(self) -> bool:
        return len(set(map(len, self.seats))) == 1


def shares_wins(tally: Tally) -> bool:
    return intervals.proportion(tally.ends["shared"], tally.finished).low >= _COMMON


def wins_are_shared(rows: Mapping[str, Sequence[Estimate]]) -> bool:
    """`shares_wins`, from a run's estimates by metric."""
    return rows["shared"][0].low >= _COMMON


def winners_in_a_game(tally: Tally) -> int | None:
    """Where every game that was won had the same number."""
    counts = {winners.bit_count() for _, winners in tally.outcomes if winners}
    return counts.pop() if len(counts) == 1 else None


def fixed_teams(tally: Tally, players: int, comparisons: int = 1) -> Teams | None:
    outcomes = sorted(tally.outcomes)
    counts = np.array([tally.outcomes[outcome] for outcome in outcomes], np.float64)
    by_record: dict[tuple[int, ...], list[int]] = {}
    for seat in range(players):
        by_record.setdefault(tuple(winners >> seat & 1 for _, winners in outcomes), []).append(seat)
    seats, won = [tuple(team) for team in by_record.values()], np.array(list(by_record), np.float64)
    games_won = [int(games) for games in won @ counts]
    if not any(
        len(team) > 1 and n >= _FEWEST_WINS_TOGETHER for team, n in zip(seats, games_won, strict=True)
    ):
        return None
    sample, pairs = Sample(counts, np.zeros(len(counts), np.int64), tally.games), list(combinations(won, 2))
    gaps = [intervals.bounded_mean(a - b, sample, -1, 1, len(pairs) * comparisons) for a, b in pairs]
    wins = [intervals.proportion(games, tally.finished, comparisons) for games in games_won]
    return Teams(seats, wins, intervals.widest_gap(gaps) if gaps else None)
