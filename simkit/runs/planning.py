"""How to cut games into chunks: each small enough to lose, and to hold in memory."""

import time
from collections.abc import Iterator, Sequence

from simkit.engine.machine import Machine
from simkit.runs.chunks import Played, Task

_SECONDS_A_CHUNK = 2.0
_MOST_SEAT_ROWS = 1 << 20
_MOST_TRACED_MOVES = 1 << 19
_PILOT_SECONDS = 0.003
_WORTH_SHARING_SECONDS = 0.05


class Planner:
    """Sizes chunks by the pace of those played so far. Rows never depend on the sizes."""

    def __init__(self, players: int, detail: int, engine: str, workers: int, chunk_games: int | None) -> None:
        self._detail, self._engine, self._workers = detail, engine, workers
        self._fixed_size = chunk_games
        self._most_games = _MOST_SEAT_ROWS // players
        self._seconds_a_game = 1.0
        self._moves_a_game = 1.0

    def pilot(self, machine: Machine, first: int, games: int) -> None:
        """Time a few games, since players differ in speed by a factor of a million."""
        count = 1
        while not self._fixed_size:
            started = time.perf_counter()
            _, trace = machine.play_traced(first, count)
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
        total = sum(len(games) for games in wanted)
        for games in wanted:
            first = games.start
            while first < games.stop:
                traced = first < self._detail
                stop = min(games.stop, self._detail) if traced else games.stop
                count = min(stop - first, self._fixed_size or self._size(traced, total))
                yield Task(first, count, traced, self._engine)
                first += count

    def _size(self, traced: bool, total: int) -> int:
        games_a_second = 1 / max(self._seconds_a_game, 1e-9)
        share = max(-(-total // self._workers), _WORTH_SHARING_SECONDS * games_a_second)
        limits = [self._most_games, _SECONDS_A_CHUNK * games_a_second, share]
        if traced:
            limits.append(_MOST_TRACED_MOVES / max(self._moves_a_game, 1))
        return max(1, int(min(limits)))
