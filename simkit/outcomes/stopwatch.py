"""How many games a call played, and how quickly."""

import time
from collections.abc import Callable


class Stopwatch:
    """A progress callback that passes each call on. It starts at the first, which follows compiling."""

    def __init__(self, progress: Callable[[str, int, int], None] | None) -> None:
        self.games, self.seconds = 0, 0.0
        self._progress = progress
        self._start: tuple[int, float] | None = None

    def __call__(self, label: str, done: int, wanted: int) -> None:
        now = time.perf_counter()
        done_before, started = self._start = self._start or (done, now)
        self.games, self.seconds = done - done_before, now - started
        if self._progress:
            self._progress(label, done, wanted)
