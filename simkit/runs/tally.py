"""Counts that sum up any number of games exactly, and merge in any order."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from simkit.engine.results import Alliance, End, Results
from simkit.runs.group_sums import GroupSums, group_sums
from simkit.runs.move_mix import MoveMix, merged
from simkit.runs.tally_kernels import histograms, margins


@dataclass
class Tally:
    """All but `ends` and `first_unfinished` count finished games only.

    `outcomes` counts (rotation, winners): the game's number modulo the players where strategies
    rotate, else 0, and one bit for each winning seat. Seat s is played by strategy
    (s - rotation) modulo the players.

    `values` has a histogram for `turns`, `rounds`, `margin` and each of the game's own columns
    under (name, None), and for `score` and each of its own seat columns under (name, seat).

    Where seats win together, `splits` counts (rotation, winners, ways that the win was split) as well.
    `groups` has the sums for `side` and `role`, where the game declares them.
    `move_mix` covers the traced games alone, which always have rows and so are never stored as counts.
    """

    ends: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[tuple[int, int]] = field(default_factory=Counter)
    values: dict[tuple[str, int | None], Counter[int]] = field(default_factory=dict)
    first_with_turns: dict[int, int] = field(default_factory=dict)
    first_unfinished: int | None = None
    splits: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    groups: dict[str, GroupSums] = field(default_factory=dict)
    move_mix: MoveMix = field(default_factory=list, compare=False)

    @property
    def games(self) -> int:
        return self.ends.total()

    @property
    def finished(self) -> int:
        return self.games - self.ends["turn_cap"]

    def add(self, other: "Tally") -> None:
        self.ends.update(other.ends)
        self.outcomes.update(other.outcomes)
        self.splits.update(other.splits)
        self.move_mix = merged(self.move_mix, other.move_mix)
        for column, sums in other.groups.items():
            self.groups.setdefault(column, GroupSums()).add(sums)
        for key, histogram in other.values.items():
            self.values.setdefault(key, Counter()).update(histogram)
        for turns, game in other.first_with_turns.items():
            self.first_with_turns[turns] = min(game, self.first_with_turns.get(turns, game))
        unfinished = [game for game in (self.first_unfinished, other.first_unfinished) if game is not None]
        self.first_unfinished = min(unfinished, default=None)

    def to_json(self) -> bytes:
        counts: dict[str, object] = {
            "ends": self.ends,
            "outcomes": [[*outcome, count] for outcome, count in sorted(self.outcomes.items())],
            "values": [[*key, sorted(histogram.items())] for key, histogram in self.values.items()],
            "first_with_turns": sorted(self.first_with_turns.items()),
            "first_unfinished": self.first_unfinished,
        }
        if self.splits or self.groups:
            counts["splits"] = [[*split, count] for split, count in sorted(self.splits.items())]
            counts["groups"] = {column: sums.to_lists() for column, sums in self.groups.items()}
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
            Counter(
                {(rotation, winners, ways): n for rotation, winners, ways, n in counts.get("splits", ())}
            ),
            {column: GroupSums.from_lists(*lists) for column, lists in counts.get("groups", {}).items()},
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


def tally_results(results: Results, rotate: bool, low_score_wins: bool, groups: Iterable[str] = ()) -> Tally:
    ends = Counter({end.name.lower(): int(np.count_nonzero(results.end == end.value)) for end in End})
    tally, cut_off = Tally(ends=+ends), results.end == End.TURN_CAP.value
    if ends["turn_cap"]:
        tally.first_unfinished = results.first + int(cut_off.argmax())

    players = results.players
    for offset in range(players if rotate else 1):
        games = slice(offset, None, players if rotate else 1)
        rotation = (results.first + offset) % players if rotate else 0
        [outcomes] = histograms(results.winners[games, None], cut_off[games])
        tally.outcomes.update({(rotation, winners): count for winners, count in outcomes.counts.items()})
        for ways in np.unique(results.ways[games]).tolist() if results.alliance is not Alliance.NONE else ():
            [alike] = histograms(results.winners[games, None], cut_off[games] | (results.ways[games] != ways))
            tally.splits.update({(rotation, winners, ways): n for winners, n in alike.counts.items()})
    tally.groups = {column: group_sums(results, column) for column in groups}

    for name, values in results.game_values.items():
        [(tally.values[name, None], first_rows)] = histograms(values[:, None], cut_off)
        if name == "turns":
            tally.first_with_turns = {turns: results.first + row for turns, row in first_rows.items()}
    for name, values in results.seat_values.items():
        for seat, histogram in enumerate(histograms(values.T, cut_off)):
            tally.values[name, seat] = histogram.counts
    if players > 1 and results.alliance is not Alliance.TABLE:
        [leads] = histograms(margins(results, low_score_wins)[:, None], results.winners == 0)
        tally.values["margin", None] = leads.counts
    return tally
