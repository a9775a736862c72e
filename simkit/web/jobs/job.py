"""One request to a worker: how it tells of its progress, and learns that it is no longer wanted."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_SECONDS_BETWEEN_REPORTS = 0.15


class Cancelled(BaseException):
    """Like Ctrl-C, it must pass any `except Exception`."""


class Job:
    def __init__(self, name: str, arguments: dict[str, Any], send: Callable[[dict[str, Any]], None]) -> None:
        self.name, self.arguments, self._send = name, arguments, send
        self._cancelled, self._reported_at = threading.Event(), 0.0
        self._stop: Callable[[], None] | None = None

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()
        if stop := self._stop:
            stop()

    def pause(self, seconds: float = 0) -> None:
        """Raises Cancelled as soon as the job is."""
        if self._cancelled.wait(seconds):
            raise Cancelled

    @contextmanager
    def stopped_by(self, stop: Callable[[], None]) -> Iterator[None]:
        self._stop = stop
        try:
            self.pause()
            yield
        finally:
            self._stop = None

    def tell(self, stage: str, **news: Any) -> None:
        self.pause()
        self._send({"news": {"stage": stage, **news}})

    def progress(self, label: str, done: int, wanted: int) -> None:
        """For the `progress` of a run, a study or a training."""
        from simkit.players.learned.training import TRAINING

        self.pause()
        if done == wanted or time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._reported_at = time.monotonic()
            self.tell(
                "training" if label.startswith(TRAINING) else "playing", label=label, done=done, wanted=wanted
            )
