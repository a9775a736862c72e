"""How each pair did, game by game, from its two stored runs."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from simkit.engine.results import End, Results
from simkit.runs.storage.stored import StoredRun
from simkit.studies.matchups.entrants import ROLES
from simkit.studies.matchups.estimates import Games, Tournament
from simkit.studies.matchups.playing import MatchupNotes, Seating
from simkit.studies.shared.stored import StoredStudy

_Seats = NDArray[np.bool_]  # by seat and game
_Values = NDArray[np.float64]


def read_tournament(study: StoredStudy, by_score: bool) -> Tournament:
    notes = MatchupNotes.of(study.manifest.notes)
    runs = {(seats.first, seats.second): run for v, run in study.played() if (seats := Seating.of(v.role))}
    results = {
        (a, b): games_of_first(runs[a, b], runs[b, a], notes.key == ROLES, by_score)
        for a, b in combinations(notes.entrants, 2)
        if (a, b) in runs and (b, a) in runs
    }
    return Tournament(study.manifest.name, notes.entrants, results, by_score)


def games_of_first(run: StoredRun, mirrored: StoredRun, by_role: bool, by_score: bool) -> Games:
    """Of the entrant that `run` lists first, and `mirrored` second."""
    result = _lead if by_score else _share
    own, others = _by_game(run, by_role, result, 0), _by_game(mirrored, by_role, result, 1)
    deals = min(len(own), len(others))
    return np.array([own[:deals], others[:deals]]) * (
        -1 if by_score and run.manifest.game.low_score_wins else 1
    )


def _by_game(
    run: StoredRun, by_role: bool, result: Callable[[Results, _Seats], _Values], place: int
) -> _Values:
    players, values = run.manifest.scenario.players, [np.zeros(0)]
    for results in map(run.results_of, run.manifest.chunks):
        games = np.arange(results.first, results.first + results.count)
        rotation = games // players if by_role else games  # roles move on once a round of the seats
        seats = (np.arange(players)[:, None] - rotation) % players % 2 == place
        values.append(np.where(results.end == End.TURN_CAP, np.nan, result(results, seats)))
    return np.concatenate(values)


def _share(results: Results, seats: _Seats) -> _Values:
    """Their part of the winners, or a half where nobody won."""
    winners = results.won.sum(axis=0)
    return np.where(winners, (results.won & seats).sum(axis=0) / np.maximum(winners, 1), 0.5)


def _lead(results: Results, seats: _Seats) -> _Values:
    """Their average score, less that of the other seats."""
    scores = results.seat_values["score"]
    return np.asarray(scores.mean(axis=0, where=seats) - scores.mean(axis=0, where=~seats))
