"""Which seats ever get to move. Where one never does, the rules have often forgotten to pass the turn."""

from simkit.engine.results import SEAT
from simkit.engine.simulator import Simulator
from simkit.runs.storage.manifest import Movers
from simkit.runs.storage.parquet import numbers_in
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.model import Scenario

_GAMES, _FEWEST_GAMES, _MOST_MOVES = 1000, 10, 200_000


def sample_movers(simulator: Simulator, scenario: Scenario, known: Movers | None) -> Movers | None:
    """For a designer's game whose detail sample is too small to tell. One game is usually enough."""
    if not scenario.values_digest or scenario.detail >= min(_GAMES, scenario.games):
        return known
    slowdown = max(player.agent.slowdown for player in scenario.lineup)
    most, movers = min(max(_GAMES // slowdown, _FEWEST_GAMES), scenario.games), known or Movers()
    while len(movers.seats) < scenario.players and movers.games < most and movers.moves < _MOST_MOVES:
        games = min(movers.games + 1, most - movers.games)
        _, trace = simulator.play_traced(movers.games, games)
        movers = movers.after(games, trace.moves[:, SEAT])
    return movers


def stored_movers(run: StoredRun) -> Movers:
    """Reading stops once every seat has moved."""
    sampled, traced = run.manifest.movers or Movers(), Movers()
    for chunk in run.chunks_with("moves"):
        if len({*sampled.seats, *traced.seats}) == run.manifest.scenario.players:
            break
        traced = traced.after(chunk.count, numbers_in(run.part(chunk, "moves", ["seat"])["seat"]))
    larger = max(sampled, traced, key=lambda movers: movers.games)
    return larger.model_copy(update={"seats": sorted({*sampled.seats, *traced.seats})})
