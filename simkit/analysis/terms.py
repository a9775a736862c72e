"""Metrics as ratios of sums over games. That is what lets two runs be compared game by game."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.clock import Clock, clock_of
from simkit.engine.results import End, Results
from simkit.runs.group_sums import winners_and_entrants
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally_kernels import margins

Key = tuple[str, str]  # metric, of
# For each metric, what each game of a chunk adds to its numerator and to its denominator.
Terms = dict[Key, tuple[NDArray[Any], NDArray[Any]]]


def row_terms(run: StoredRun) -> Iterator[tuple[int, Terms]]:
    """(first game, terms) for each chunk, for the metrics that every game gives."""
    clock = clock_of(run.tally, run.manifest)
    for chunk in run.manifest.chunks:
        yield chunk.first, terms_of(run.results_of(chunk), run.manifest, clock)


def terms_of(results: Results, manifest: Manifest, clock: Clock | None = None) -> Terms:
    scenario, players = manifest.scenario, results.players
    finished = results.end != End.TURN_CAP
    wins = results.wins
    terms: Terms = {("win_share", str(seat)): (wins[seat], finished) for seat in range(players)}

    rotation = np.arange(results.first, results.first + results.count) % players if scenario.rotate else 0
    played_by = (np.arange(players)[:, None] - rotation) % players
    for strategy in dict.fromkeys(scenario.strategies):
        uses_it = np.array([label == strategy for label in scenario.strategies])
        per_seat = (wins * uses_it[played_by]).sum(axis=0) / uses_it.sum()
        terms["strategy_win_share", strategy] = (per_seat, finished)

    terms["shared", ""] = (results.end == End.SHARED, finished)
    terms["nobody_wins", ""] = (results.end == End.LOSS, finished)
    terms["unfinished", ""] = (~finished, np.ones_like(finished))
    for name, values in results.game_values.items():
        terms[f"{name}_mean", ""] = (values * finished, finished)
    if clock:
        terms["minutes_mean", ""] = (clock.minutes(results.game_values["turns"]) * finished, finished)
    for name, by_seat in results.seat_values.items():
        for seat, values in enumerate(by_seat):
            terms[f"{name}_mean", str(seat)] = (values * finished, finished)
    for column, names in manifest.game.groups.items():
        for group, name in enumerate(names):
            winners, entrants = winners_and_entrants(results, column, group)
            terms[f"{column}_win", name] = (winners / results.ways.astype(np.float64), entrants)
    for column, meaning in manifest.game.meanings.items():
        for value, name in enumerate(meaning.names if column in results.game_values else ()):
            terms[f"{column}_share", name] = ((results.game_values[column] == value) & finished, finished)
    if not manifest.has_rivals:
        terms["table_wins", ""] = (results.winners != 0, finished)
    else:
        terms["margin", ""] = (margins(results, manifest.game.low_score_wins), results.winners != 0)
    return terms
