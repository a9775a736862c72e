"""The table of win shares, and the equilibrium mix."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval
from simkit.analysis.ratios import Ratio
from simkit.engine.results import End, Results
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.studies.matchups.entrants import ROLES
from simkit.studies.matchups.equilibrium import equilibrium, weight_ranges
from simkit.studies.matchups.playing import MatchupNotes, Seating
from simkit.studies.shared.stored import StoredStudy

Pair = tuple[str, str]
_Array = NDArray[np.float64]


class Tournament:
    """`shares` has each pair once: the first one's share of the win, and the games behind it."""

    def __init__(self, name: str, entrants: Sequence[str], shares: Mapping[Pair, tuple[Ratio, int]]) -> None:
        self.name, self.entrants = name, list(entrants)
        pairs = list(combinations(entrants, 2))
        self.rows: dict[Pair, Estimate] = {}
        self.joint: dict[Pair, Estimate] = {}  # with intervals that all hold together
        for a, b in pairs:
            ratio, games = shares.get((a, b), (Ratio(), 0))
            for rows, comparisons in ((self.rows, 1), (self.joint, len(pairs))):
                share, low, high = ratio.share(comparisons)
                rows[a, b] = Estimate(name, "matchup", f"{a} vs {b}", share, low, high, games)
                rows[b, a] = Estimate(name, "matchup", f"{b} vs {a}", 1 - share, 1 - high, 1 - low, games)

    def beats(self, one: str, other: str) -> bool:
        return one != other and self.joint[one, other].low > 0.5

    @property
    def unmeasured(self) -> list[Pair]:
        return [pair for pair in combinations(self.entrants, 2) if not self.rows[pair].games]

    def table(self, field: str = "estimate", joint: bool = False) -> _Array:
        rows = self.joint if joint else self.rows
        return np.array(
            [[0.5 if a == b else getattr(rows[a, b], field) for b in self.entrants] for a in self.entrants]
        )

    @cached_property
    def weights(self) -> dict[str, Estimate]:
        """Unknown until every pair has finished a game."""
        mix = np.full(len(self.entrants), np.nan) if self.unmeasured else equilibrium(self.table())
        ranges, games = weight_ranges(self.table("low", joint=True)), self.games
        shares = (
            Interval(weight, min(low, weight), max(high, weight))
            for weight, (low, high) in zip(mix.tolist(), ranges.tolist(), strict=True)
        )
        return {
            entrant: Estimate(self.name, "nash_weight", entrant, *share, games)
            for entrant, share in zip(self.entrants, shares, strict=True)
        }

    @property
    def games(self) -> int:
        return sum(row.games for row in self.rows.values()) // 2

    @property
    def estimates(self) -> list[Estimate]:
        return [*(self.rows[pair] for pair in permutations(self.entrants, 2)), *self.weights.values()]


def read_tournament(study: StoredStudy) -> Tournament:
    notes = MatchupNotes.of(study.manifest.notes)
    runs = {(seats.first, seats.second): run for v, run in study.played() if (seats := Seating.of(v.role))}
    shares = {
        (a, b): share_of_first(runs[a, b], runs[b, a], notes.key == ROLES)
        for a, b in combinations(notes.entrants, 2)
        if (a, b) in runs and (b, a) in runs
    }
    return Tournament(study.manifest.name, notes.entrants, shares)


def share_of_first(run: StoredRun, mirrored: StoredRun, by_role: bool) -> tuple[Ratio, int]:
    """Of the entrant that `run` lists first. A deal's two games are one unit of sampling."""
    shares, others = (_shares(each, by_role) for each in (run, mirrored))
    deals = min(len(shares), len(others))
    both, ratio = np.array([shares[:deals], 1 - others[:deals]]), Ratio()
    finished = np.isfinite(both).sum(axis=0)
    ratio.add(np.nansum(both, axis=0), finished)
    return ratio, int(finished.sum())


def _shares(run: StoredRun, by_role: bool) -> _Array:
    """By game: the first entrant's part of the winners. It is a half where nobody won, and NaN if cut off."""
    shares = [np.zeros(0)]
    for chunk in run.manifest.chunks:
        results = run.results_of(chunk)
        winners, own = (
            results.won.sum(axis=0),
            (results.won & _seats(results, run.manifest, by_role)).sum(axis=0),
        )
        share = np.where(winners, own / np.maximum(winners, 1), 0.5)
        shares.append(np.where(results.end == End.TURN_CAP, np.nan, share))
    return np.concatenate(shares)


def _seats(results: Results, manifest: Manifest, by_role: bool) -> NDArray[np.bool_]:
    """By seat and game: those that the first entrant began in. Roles move on once a round of the seats."""
    games, players = np.arange(results.first, results.first + results.count), manifest.scenario.players
    rotation = games // players if by_role else games
    return np.asarray((np.arange(players)[:, None] - rotation) % players % 2 == 0)
