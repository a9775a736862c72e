"""The estimates that a run's tally alone can give. Every run prints some, so imports here stay light."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from simkit.analysis import intervals
from simkit.analysis.clock import Clock, clock_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import GroupWins, roles_are_inseparable
from simkit.analysis.intervals import Interval, Sample
from simkit.engine.results import Alliance
from simkit.runs.storage.manifest import Manifest, Settings
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.scenario.target import UNNAMED

QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99}

_Figure = tuple[str, str, Interval, int]  # metric, of, interval, games


def headline_estimates(run: StoredRun) -> list[Estimate]:
    return tally_estimates(run.tally, run.manifest)


def headline_metrics(manifest: Manifest) -> list[str]:
    return list(dict.fromkeys(row.metric for row in tally_estimates(Tally(), manifest)))


def tally_estimates(tally: Tally, manifest: Manifest, comparisons: int = 1) -> list[Estimate]:
    """With `comparisons`, each interval is widened so that as many of them hold together."""
    figures = [
        *team_figures(tally, manifest, comparisons),
        *_fairness(tally, manifest, comparisons),
        *_endings(tally, comparisons),
        *_length(tally, clock_of(tally, manifest), comparisons),
        *_columns(tally, manifest, comparisons),
        *_named_columns(tally, manifest, comparisons),
    ]
    return [
        Estimate(manifest.scenario.name, metric, of, estimate, low, high, games)
        for metric, of, (estimate, low, high), games in figures
    ]


def team_figures(tally: Tally, manifest: Manifest, comparisons: int) -> Iterator[_Figure]:
    if not manifest.has_rivals:
        won = intervals.proportion(tally.finished - tally.ends["loss"], tally.finished, comparisons)
        yield "table_wins", "", won, tally.finished
    for column in manifest.game.groups:
        wins = GroupWins(tally, manifest, column)
        for name, games in wins.games.items():
            yield f"{column}_win", name, wins.rate(name, comparisons), games
        if column == "role":
            if len(wins.seen) < 2 or roles_are_inseparable(tally, manifest):
                yield "role_gap", "", Interval(math.nan, 0.0, 1.0), 0  # a gap of 0 would pass for balance
            else:
                yield "role_gap", "", wins.gap(comparisons), tally.finished


def _fairness(tally: Tally, manifest: Manifest, comparisons: int) -> Iterator[_Figure]:
    scenario, players = manifest.scenario, manifest.scenario.players
    wins, sample = _outcomes(tally, scenario)
    for seat in range(players):
        share = intervals.bounded_mean(wins[:, seat], sample, 0, 1, comparisons)
        yield "win_share", str(seat), share, tally.finished

    played_by = (np.arange(players) - sample.stratum[:, None]) % players
    for strategy in dict.fromkeys(scenario.strategies):
        places = [place for place, label in enumerate(scenario.strategies) if label == strategy]
        per_seat = (wins * np.isin(played_by, places)).sum(axis=1) / len(places)
        most = 1 / len(places) if manifest.game.alliance is Alliance.NONE else 1
        share = intervals.bounded_mean(per_seat, sample, 0, most, comparisons)
        yield "strategy_win_share", strategy, share, tally.finished

    if manifest.has_rivals:
        yield "seat_gap", "", seat_gap(tally, scenario, comparisons), tally.finished
        yield "seat_ratio", "", seat_ratio(tally, scenario, comparisons), tally.finished


def seat_gap(tally: Tally, scenario: Settings, comparisons: int = 1) -> Interval:
    return intervals.widest_gap(list(pair_gaps(tally, scenario, comparisons).values()))


def pair_gaps(tally: Tally, scenario: Settings, comparisons: int = 1) -> dict[tuple[int, int], Interval]:
    """How far each seat is ahead of each later one, with intervals that all hold together."""
    wins, sample = _outcomes(tally, scenario)
    pairs = list(combinations(range(scenario.players), 2))
    together = len(pairs) * comparisons
    return {
        (a, b): intervals.bounded_mean(wins[:, a] - wins[:, b], sample, -1, 1, together) for a, b in pairs
    }


def seat_ratio(tally: Tally, scenario: Settings, comparisons: int = 1) -> Interval:
    """Unlike the gap, it does not shrink with every share as players are added. It is infinite if a seat
    never won."""
    return intervals.widest_ratio(pair_ratios(tally, scenario, comparisons))


def pair_ratios(tally: Tally, scenario: Settings, comparisons: int = 1) -> list[Interval]:
    wins, sample = _outcomes(tally, scenario)
    pairs = list(combinations(wins.T, 2))
    return [intervals.ratio_of_shares(a, b, sample, len(pairs) * comparisons) for a, b in pairs]


def _outcomes(tally: Tally, scenario: Settings) -> tuple[NDArray[np.float64], Sample]:
    """Each seat's share of the win in each kind of outcome, and how often each came about."""
    splits = tally.splits or {(r, w, max(w.bit_count(), 1)): n for (r, w), n in tally.outcomes.items()}
    outcomes = sorted(splits)  # so that sums round alike however the chunks were merged
    rotation, winners, ways = np.array(outcomes, np.int64).reshape(-1, 3).T
    won = (winners[:, None] >> np.arange(scenario.players)) & 1
    counts = np.array([splits[outcome] for outcome in outcomes], np.float64)
    strata = scenario.players if scenario.rotate else 1
    return won / ways[:, None], Sample(counts, rotation, tally.games / strata)


def _endings(tally: Tally, comparisons: int) -> Iterator[_Figure]:
    for metric, end in (("shared", "shared"), ("nobody_wins", "loss"), ("unfinished", "turn_cap")):
        games = tally.games if end == "turn_cap" else tally.finished
        yield metric, "", intervals.proportion(tally.ends[end], games, comparisons), games


def _length(tally: Tally, clock: Clock, comparisons: int) -> Iterator[_Figure]:
    turns = _histogram(tally, "turns")
    lengths = {"mean": _never_negative(intervals.mean(turns, comparisons))}
    lengths |= {name: intervals.quantile(turns, level, comparisons) for name, level in QUANTILES.items()}
    for name, length in lengths.items():
        yield f"turns_{name}", "", length, tally.finished
    for name, length in lengths.items():
        minutes = clock.interval(length, comparisons, averaged=tally.finished * (name == "mean"))
        yield f"minutes_{name}", "", minutes, tally.finished
    rounds = _never_negative(intervals.mean(_histogram(tally, "rounds"), comparisons))
    yield "rounds_mean", "", rounds, tally.finished


def _columns(tally: Tally, manifest: Manifest, comparisons: int) -> Iterator[_Figure]:
    players = manifest.scenario.players
    for name in ("score", *manifest.game.averaged(manifest.game.seat_columns)):
        for seat in range(players):
            mean = intervals.mean(_histogram(tally, name, seat), comparisons)
            yield f"{name}_mean", str(seat), mean, tally.finished
    if manifest.has_rivals:
        margins = _histogram(tally, "margin")
        yield "margin", "", intervals.mean(margins, comparisons), sum(margins.values())
    for name in manifest.game.averaged(manifest.game.game_columns):
        yield f"{name}_mean", "", intervals.mean(_histogram(tally, name), comparisons), tally.finished


def _named_columns(tally: Tally, manifest: Manifest, comparisons: int) -> Iterator[_Figure]:
    game, games = manifest.game, tally.finished
    for column, meaning in game.meanings.items():
        for seat in range(manifest.scenario.players) if column in game.seat_columns else [None]:
            histogram = _histogram(tally, column, seat)
            counts = {name: histogram.get(value, 0) for value, name in enumerate(meaning.names)}
            if unnamed := games - sum(counts.values()):
                counts[UNNAMED] = unnamed
            for name, count in counts.items():
                of = name if seat is None else f"{seat}:{name}"
                yield f"{column}_share", of, intervals.proportion(count, games, comparisons), games


def _histogram(tally: Tally, name: str, seat: int | None = None) -> dict[int, int]:
    return tally.values.get((name, seat), {})


def _never_negative(interval: Interval) -> Interval:
    return interval._replace(low=max(interval.low, 0.0))
