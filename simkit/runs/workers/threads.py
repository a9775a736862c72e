"""Play chunks on this machine's cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, Self, TypeVar

from simkit.engine.simulator import Simulator
from simkit.runs.chunks import Played, Task, play_chunk

T = TypeVar("T")


class Threads:
    """Kernels run here and never on the main thread, which must stay free to hear Ctrl-C."""

    def __init__(self, simulator: Simulator, workers: int) -> None:
        self._simulator, self.workers = simulator, workers
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="simkit")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._simulator.stop()
        self._pool.shutdown(cancel_futures=True)

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(simulator, *arguments)`"""
        return _result(self._pool.submit(function, self._simulator, *arguments))

    def play(self, tasks: Iterable[Task]) -> Generator[Played, None, None]:
        """In the order given, so that a run cut short holds no more quick games than slow ones."""
        waiting = iter(tasks)
        in_flight: deque[Future[Played]] = deque()
        while True:
            for task in islice(waiting, 2 * self.workers - len(in_flight)):
                in_flight.append(self._pool.submit(play_chunk, self._simulator, task))
            if not in_flight:
                return
            yield _result(in_flight.popleft())


def _result(future: Future[T]) -> T:
    """On Windows, Ctrl-C cannot break into a wait, and is heard only between two."""
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()
