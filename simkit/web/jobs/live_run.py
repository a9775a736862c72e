"""A run that is held in memory as it grows. It has the same games as one that `simkit run` stores."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import reduce
from pathlib import Path

from simkit.analysis.meeting import changed_attributes
from simkit.engine.simulator import Simulator
from simkit.runs.chunks import MOST_SEAT_ROWS, Played, Task, play_chunk
from simkit.runs.move_mix import merged
from simkit.runs.movers import sample_movers
from simkit.runs.storage.manifest import TALLIES, Chunk, Part, new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.runs.timing_sample import sample_mix
from simkit.runs.workers.threads import Threads
from simkit.scenario.model import Scenario

MOST_GAMES_WITH_ROWS = 1_000_000  # beyond these there are only counts, so memory stays small
_FIRST_GAMES = 1000
_SECONDS_A_CHUNK, _SECONDS_BETWEEN_LOOKS = 0.1, 0.25
_MOST_TRACED_AT_ONCE = 2000


class LiveRun(StoredRun):
    """Its manifest always asks for just the games that it has, so it reads like a finished run."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(Path(scenario.name), new_manifest(scenario))
        self.scenario, self.tally = scenario, Tally()
        self.manifest.weights = {p.label: p.weights.digest for p in scenario.lineup if p.weights}
        self._parts: dict[int, dict[str, bytes]] = {}
        self._seconds_a_game = 1.0
        # Keeping every move is many times slower, so it is done only for a figure or finding that reads them.
        reads_moves = changed_attributes(self.manifest) or any(t.traced for t in scenario.targets)
        self._traced = scenario.detail if reads_moves else 0
        self._slowdown = max(player.agent.slowdown for player in scenario.lineup)
        # The minutes rest on the moves of the detail sample. Counting those takes longer than quick players
        # take for all their games, so with them it is left until last.
        sample = min(scenario.detail, scenario.games) if scenario.pace.is_by_move else 0
        self._timed = self._traced or (sample if self._slowdown > 1 else 0)
        self._timed_last = 0 if self._timed else sample

    def play(self, simulator: Simulator, engine: str, workers: int) -> Iterator[bool]:
        """Pauses whenever there is enough that is new to show, and says whether the figures are final."""
        with Threads(simulator, workers) as threads:
            so_far = new_manifest(replace(self.scenario, detail=self._timed))
            self.manifest.move_mix = threads.call(sample_mix, so_far)
            self._add(threads.call(play_chunk, self._task(0, max(1, _FIRST_GAMES // self._slowdown), engine)))
            self.manifest.movers = threads.call(
                sample_movers, replace(self.scenario, detail=self._traced), None
            )
            yield from self._play_the_rest(threads, engine)
            if self._timed_last:
                yield False
                self._count_moves(threads)
        yield True

    def _play_the_rest(self, threads: Threads, engine: str) -> Iterator[bool]:
        next_look = 0.0
        with closing(threads.play(self._tasks(engine))) as chunks:
            while self.tally.games < self.scenario.games:
                if (now := time.monotonic()) > next_look:
                    yield False
                    next_look = time.monotonic() + max(_SECONDS_BETWEEN_LOOKS, 4 * (time.monotonic() - now))
                self._add(next(chunks))

    def _count_moves(self, threads: Threads) -> None:
        tasks = (
            Task(first, min(_MOST_TRACED_AT_ONCE, self._timed_last - first), False, "general", timed=True)
            for first in range(0, self._timed_last, _MOST_TRACED_AT_ONCE)
        )
        with closing(threads.play(tasks)) as chunks:
            self.tally.move_mix = reduce(merged, (played.tally.move_mix for played in chunks))

    def _tasks(self, engine: str) -> Iterator[Task]:
        first = self.tally.games
        while first < self.scenario.games:
            task = self._task(first, max(1, int(_SECONDS_A_CHUNK / self._seconds_a_game)), engine)
            first += task.count
            yield task

    def _task(self, first: int, most: int, engine: str) -> Task:
        traced, timed = first < self._traced, first < self._timed
        stops = [self.scenario.games, first + most, first + MOST_SEAT_ROWS // self.scenario.players]
        stops += [stop for stop in (self._timed, MOST_GAMES_WITH_ROWS) if first < stop]
        stops += [first + _MOST_TRACED_AT_ONCE] * timed
        rows = timed or first < MOST_GAMES_WITH_ROWS
        return Task(first, min(stops) - first, traced, engine, rows=rows, timed=timed)

    def _add(self, played: Played) -> None:
        task, chunks = played.task, self.manifest.chunks
        self._seconds_a_game = max(played.seconds / task.count, 1e-8)
        self.tally.add(played.tally)
        self.manifest.scenario.games = self.tally.games
        if not played.parts and TALLIES in chunks[-1].parts:
            chunks[-1].count += task.count
            return
        self._parts[task.first] = played.parts
        parts = dict.fromkeys(played.parts or [TALLIES], Part(size=0, crc32=0))
        chunks.append(Chunk(first=task.first, count=task.count, engine=task.engine, parts=parts))

    def with_rows(self) -> "LiveRun":
        """Its first games, as far as they have rows."""
        if self.tally.games <= MOST_GAMES_WITH_ROWS:
            return self
        twin = LiveRun(self.scenario)
        twin.manifest, twin._parts = self.first_games(MOST_GAMES_WITH_ROWS).manifest, self._parts
        for chunk in twin.manifest.chunks:
            twin.tally.add(twin.tally_of(chunk))
        return twin

    def _read(self, chunk: Chunk, table: str) -> bytes:
        return self._parts[chunk.first][table]
