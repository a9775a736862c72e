"""How to cut games into chunks: each small enough to lose, and to hold in memory."""

import time
from collections.abc import Iterator, Sequence

from simkit.engine.simulator import Simulator
from simkit.runs.chunks import MOST_SEAT_ROWS, Played, Task
from simkit.scenario.model import Scenario

_SECONDS_A_CHUNK = 2.0
_MOST_TRACED_MOVES = 1 << 18
_PILOT_SECONDS = 0.003
_WORTH_SHARING_SECONDS = 0.1


class Planner:
    """Sizes chunks by the pace of those played so far. Rows never depend on the sizes."""

    def __init__(self, scenario: Scenario, engine: str, workers: int, chunk_games: int | None) -> None:
        self._detail, self._engine = scenario.detail, engine
        self._all_rows = not scenario.tallies_only
        self._fixed_size = chunk_games
        self._shares = 1 if workers == 1 else 2 * workers
        self._most_games = MOST_SEAT_ROWS // scenario.players
        self._seconds_a_game = 1.0
        self._moves_a_game = 1.0

    def pilot(self, simulator: Simulator, first: int, games: int) -> None:
        """Time a few games, since players differ in speed by a factor of a million."""
        count = 1
        while not self._fixed_size:
            started = time.perf_counter()
            _, trace = simulator.play_traced(first, count)
            seconds = time.perf_counter() - started
            self._seconds_a_game, self._moves_a_game = seconds / count, len(trace.moves) / count
            if seconds > _PILOT_SECONDS or count == games:
                return
            count = min(count * 4, games)

    def note(self, played: Played) -> None:
        self._seconds_a_game = played.seconds / played.task.count
        if played.task.traced:
            self._moves_a_game = played.moves_traced / played.task.count

    def tasks(self, wanted: Sequence[range]) -> Iterator[Task]:
        left = sum(len(games) for games in wanted)
        for games in wanted:
            first = games.start
            while first < games.stop:
                traced = first < self._detail
                stop = min(games.stop, self._detail) if traced else games.stop
                count = min(stop - first, self._fixed_size or self._size(traced, left))
                yield Task(first, count, traced, self._engine, rows=traced or self._all_rows)
                first, left = first + count, left - count

    def _size(self, traced: bool, left: int) -> int:
        games_a_second = 1 / max(self._seconds_a_game, 1e-9)
        # Chunks shrink towards the end, so that no worker is left to finish a long one alone.
        share = max(-(-left // self._shares), _WORTH_SHARING_SECONDS * games_a_second)
        limits = [_SECONDS_A_CHUNK * games_a_second, share]
        if traced or self._all_rows:
            limits.append(self._most_games)
        if traced:
            limits.append(_MOST_TRACED_MOVES / max(self._moves_a_game, 1))
        return max(1, int(min(limits)))
