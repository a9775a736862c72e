"""Counts that sum up any number of games exactly, and merge in any order."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.results import End, Results

_DENSE_RANGE = 1 << 16


@dataclass
class Tally:
    """All but `ends` and `first_unfinished` count finished games only.

    `outcomes` counts (rotation, winners): the game's number modulo the players where strategies
    rotate, else 0, and one bit for each winning seat. Seat s is played by strategy
    (s - rotation) modulo the players.

    `values` has a histogram for `turns`, `rounds`, `margin` and each of the game's own columns
    under (name, None), and for `score` and each of its own seat columns under (name, seat).
    """

    ends: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[tuple[int, int]] = field(default_factory=Counter)
    values: dict[tuple[str, int | None], Counter[int]] = field(default_factory=dict)
    first_with_turns: dict[int, int] = field(default_factory=dict)
    first_unfinished: int | None = None

    @property
    def games(self) -> int:
        return self.ends.total()

    @property
    def finished(self) -> int:
        return self.games - self.ends["turn_cap"]

    def add(self, other: "Tally") -> None:
        self.ends.update(other.ends)
        self.outcomes.update(other.outcomes)
        for key, histogram in other.values.items():
            self.values.setdefault(key, Counter()).update(histogram)
        for turns, game in other.first_with_turns.items():
            self.first_with_turns[turns] = min(game, self.first_with_turns.get(turns, game))
        unfinished = [game for game in (self.first_unfinished, other.first_unfinished) if game is not None]
        self.first_unfinished = min(unfinished, default=None)

    def to_json(self) -> bytes:
        counts = {
            "ends": self.ends,
            "outcomes": [[*outcome, count] for outcome, count in sorted(self.outcomes.items())],
            "values": [[*key, sorted(histogram.items())] for key, histogram in self.values.items()],
            "first_with_turns": sorted(self.first_with_turns.items()),
            "first_unfinished": self.first_unfinished,
        }
        return json.dumps(counts).encode()

    @classmethod
    def from_json(cls, text: bytes) -> "Tally":
        counts = json.loads(text)
        return cls(
            Counter(counts["ends"]),
            Counter({(rotation, winners): count for rotation, winners, count in counts["outcomes"]}),
            {(name, seat): Counter(dict(histogram)) for name, seat, histogram in counts["values"]},
            dict(counts["first_with_turns"]),
            counts["first_unfinished"],
        )

    def examples(self) -> dict[str, int]:
        """The numbers of the `typical`, `longest`, `shortest` and `unfinished` games, where there are any."""
        found = {}
        if self.finished:
            lengths = sorted(self.first_with_turns)
            reached = np.cumsum([self.values["turns", None][turns] for turns in lengths])
            median = lengths[int(np.searchsorted(reached, self.finished / 2))]
            picks = {"typical": median, "longest": lengths[-1], "shortest": lengths[0]}
            found = {name: self.first_with_turns[turns] for name, turns in picks.items()}
        if self.first_unfinished is not None:
            found["unfinished"] = self.first_unfinished
        return found


def tally_results(results: Results, rotate: bool, low_score_wins: bool) -> Tally:
    tally = Tally(ends=Counter({End(end).name.lower(): n for end, n in _histogram(results.end).items()}))
    cut_off = np.flatnonzero(results.end == End.TURN_CAP)
    if len(cut_off):
        tally.first_unfinished = results.first + int(cut_off[0])

    def finished(values: NDArray[Any]) -> Counter[int]:
        # Games are seldom cut off, so subtracting them is quicker than filtering them out.
        return _histogram(values) - _histogram(values[cut_off])

    players = results.players
    for offset in range(players if rotate else 1):
        games = slice(offset, None, players if rotate else 1)
        rotation = (results.first + offset) % players if rotate else 0
        for winners, count in _histogram(results.winners[games]).items():
            count -= int(np.sum(results.end[games] == End.TURN_CAP)) if winners == 0 else 0
            if count:
                tally.outcomes[rotation, winners] = count

    for name, values in results.game_values.items():
        tally.values[name, None] = finished(values)
    for name, values in results.seat_values.items():
        for seat in range(players):
            tally.values[name, seat] = finished(values[seat])
    if players > 1:
        tally.values["margin", None] = _histogram(margins(results, low_score_wins)[results.winners != 0])
    tally.first_with_turns = _first_with_turns(results, cut_off)
    return tally


def _histogram(values: NDArray[Any]) -> Counter[int]:
    if not len(values):
        return Counter()
    values = np.ascontiguousarray(values)
    lowest, highest = int(values.min()), int(values.max())
    if lowest == highest:
        return Counter({lowest: len(values)})
    if highest - lowest < _DENSE_RANGE:
        counts = np.bincount(np.subtract(values, lowest, dtype=np.intp))
        seen = np.flatnonzero(counts)
        return Counter(dict(zip((seen + lowest).tolist(), counts[seen].tolist(), strict=True)))
    seen, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(seen.tolist(), counts.tolist(), strict=True)))


def margins(results: Results, low_score_wins: bool) -> NDArray[Any]:
    """How far each won game's winner is ahead of the best other score. A shared win has no margin: 0."""
    scores = results.seat_values["score"]
    merits = np.negative(scores, order="C") if low_score_wins else scores.copy(order="C")
    seats = np.bitwise_count(np.maximum(results.winners, 1) - 1)  # the winner's, where there is only one
    places = np.minimum(seats, results.players - 1) * np.intp(results.count) + np.arange(results.count)
    winner = merits.take(places)
    merits.ravel()[places] = np.iinfo(np.int32).min
    return (winner.astype(np.int64) - merits.max(axis=0)) * (results.end == End.WIN)


def _first_with_turns(results: Results, cut_off: NDArray[Any]) -> dict[int, int]:
    turns = results.game_values["turns"].copy()
    turns[cut_off] = -1
    if turns.max() >= _DENSE_RANGE:
        lengths, games = np.unique(turns, return_index=True)
    else:
        first = np.full(turns.max() + 2, results.count)
        np.minimum.at(first, turns + 1, np.arange(results.count))
        lengths = np.flatnonzero(first < results.count) - 1
        games = first[lengths + 1]
    return {
        t: results.first + game for t, game in zip(lengths.tolist(), games.tolist(), strict=True) if t >= 0
    }
