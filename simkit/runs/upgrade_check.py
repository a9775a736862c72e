"""Before another build of simkit adds to a run, it plays some of the stored games again.

A game or player that changes should raise its `version`. This catches one that did not.
"""

import time

from simkit.engine.simulator import Simulator
from simkit.errors import InputError
from simkit.runs.storage.folder import WAYS_OUT
from simkit.runs.storage.manifest import TALLIES
from simkit.runs.storage.stored import DamagedPart, StoredRun

_SECONDS, _MOST_GAMES = 1.0, 20_000


def require_same_games(simulator: Simulator, run: StoredRun) -> None:
    try:
        chunk = next(chunk for chunk in run.manifest.chunks if TALLIES not in chunk.parts)
        stored, deadline = run.results_of(chunk), time.monotonic() + _SECONDS
    except (StopIteration, DamagedPart):
        return
    first, stop = chunk.first, chunk.first + min(chunk.count, _MOST_GAMES)
    while first < stop and time.monotonic() < deadline:
        count = min(first - chunk.first + 1, stop - first)
        if simulator.play(first, count) != stored.of_games(first, count):
            raise InputError(
                f"{run.folder} holds a run whose games this simkit plays differently, since the game or a "
                f"player has changed; {WAYS_OUT}"
            )
        first += count
