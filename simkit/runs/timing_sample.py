"""A few games traced only to count their moves, where the detail sample is too small to time a run."""

from simkit.engine.simulator import Simulator
from simkit.runs.move_mix import MoveMix, merged, traced_mix
from simkit.runs.storage.manifest import Manifest

_GAMES, _FEWEST_GAMES, _MOST_MOVES = 500, 3, 200_000


def sample_mix(simulator: Simulator, manifest: Manifest) -> MoveMix:
    scenario, known = manifest.scenario, manifest.move_mix
    slowdown = max(player.agent.slowdown for player in simulator.table.lineup)
    wanted = min(max(_GAMES // slowdown, _FEWEST_GAMES), scenario.games)
    if not scenario.pace.is_by_move or scenario.detail >= wanted or (known and known[0][0] == wanted):
        return known
    mix, games, moves = MoveMix(), 0, 0
    while games < wanted and moves < _MOST_MOVES:
        results, trace = simulator.play_traced(games, min(3 * games + _FEWEST_GAMES, wanted - games))
        mix = merged(mix, traced_mix(results, trace))
        games, moves = games + results.count, moves + len(trace.moves)
    return mix
