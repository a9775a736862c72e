"""Really played runs, kept in memory: thousands of folders would take too long."""

from functools import cache
from pathlib import Path

from simkit.engine.simulator import Simulator
from simkit.runs.chunks import Task, play_chunk
from simkit.runs.storage.manifest import Chunk, Part, new_manifest
from simkit.runs.storage.parquet import decode
from simkit.runs.storage.stored import StoredRun

SEEDS = range(2000)
_blank_manifest = cache(new_manifest)
_kept_machine = cache(lambda scenario: Simulator(scenario.table, 0))


def simulator_of(scenario, seed):
    """A new machine takes longer to find its kernel than to play these games."""
    simulator = _kept_machine(scenario)
    simulator.seed = seed
    return simulator


class _RunInMemory(StoredRun):
    def __init__(self, scenario, seed, games, parts=()):
        blank = _blank_manifest(scenario)
        settings = blank.scenario.model_copy(update={"seed": seed, "games": games})
        listed = {table: Part(size=0, crc32=0) for table in parts}
        chunk = Chunk(first=0, count=games, engine="general", parts=listed)
        super().__init__(Path(), blank.model_copy(update={"scenario": settings, "chunks": [chunk]}))


class PlainRun(_RunInMemory):
    """No detail sample, and no Parquet."""

    def __init__(self, scenario, seed, games):
        super().__init__(scenario, seed, games)
        self._results = simulator_of(scenario, seed).play(0, games)

    def results_of(self, chunk):
        return self._results


class TracedRun(_RunInMemory):
    """Every game is in the detail sample, and is read from the bytes that a folder would hold."""

    def __init__(self, scenario, seed, games):
        played = play_chunk(simulator_of(scenario, seed), Task(0, games, traced=True, engine="general"))
        super().__init__(scenario, seed, games, played.parts)
        self._parts, self.tally = played.parts, played.tally
        self._tables = {table: decode(data) for table, data in played.parts.items()}

    def _read(self, chunk, table):
        return self._parts[table]

    def part(self, chunk, table, columns=None):
        names = self._tables[table].column_names
        return self._tables[table].select([name for name in columns or names if name in names])
