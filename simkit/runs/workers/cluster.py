"""Play chunks on a Dask cluster. Workers send back bytes and counts; only this machine writes."""

import atexit
import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from simkit.errors import InputError, RunError
from simkit.runs.chunks import Played, Task
from simkit.runs.workers.shipping import Shipment, play_shipped
from simkit.runs.workers.vetting import vet_scheduler, vetted_workers

_SECONDS_TO_CONNECT = 6
_SECONDS_FOR_A_FIRST_WORKER = 15
_SECONDS_WITHOUT_WORKERS = 120
_SECONDS_BETWEEN_HEAD_COUNTS = 2
_TASKS_A_THREAD = 3  # one playing, one waiting, and one that finished out of turn
_KEPT = "The games stored so far are kept; give the same command again to go on."
_MOST_SENDINGS = 4  # of one task, each after all the workers that could play it were lost
_KILLS_WORKERS = f"one chunk of games killed several workers in turn; see their logs. {_KEPT}"

_connected: dict[str, "Cluster"] = {}


def cluster_at(scheduler: Any) -> "Cluster":
    """`scheduler` is an address, or a `distributed.Client`, which stays its owner's to close."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install simkit with its extra, `simkit-balance[cluster]`."
        ) from None
    if isinstance(scheduler, distributed.Client):
        return Cluster(scheduler)
    if not isinstance(scheduler, str):
        raise InputError("`scheduler` must be an address such as tcp://host:8786, or a Dask `Client`.")
    if scheduler not in _connected or _connected[scheduler].client.status != "running":
        _connected[scheduler] = Cluster(_connect(scheduler))
    return _connected[scheduler]


def _connect(address: str) -> Any:
    # Dask would log a traceback for each thing that is reported here in a sentence.
    for logger in ("distributed", "distributed.client", "tornado"):
        logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            client = _client_in_time(address)
    except (OSError, TimeoutError):
        raise RunError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`, and check the address."
        ) from None
    except (ValueError, TypeError, KeyError) as fault:
        raise InputError(
            f"--scheduler takes an address such as tcp://host:8786, not `{address}`: {fault}."
        ) from None

    def close() -> None:
        with suppress(Exception):
            client.close(timeout=1)

    atexit.register(close)
    return client


def _client_in_time(address: str) -> Any:
    """Dask's own timeout does not cover a port that accepts the connection and then says nothing."""
    from distributed import Client

    outcome: Future[Any] = Future()

    def connect() -> None:
        try:
            outcome.set_result(Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False))
        except Exception as fault:
            outcome.set_exception(fault)

    threading.Thread(target=connect, daemon=True).start()
    return outcome.result(timeout=_SECONDS_TO_CONNECT + 2)


@dataclass
class _Sent:
    task: Task
    future: Any = None
    workers: frozenset[str] = frozenset()  # that may play it
    times: int = 0


class Cluster:
    def __init__(self, client: Any) -> None:
        self.client, self.workers = client, 0  # in threads
        self._vetted = frozenset[str]()
        self._counted_at = self._manned_at = 0.0

    def muster(self) -> None:
        """Wait for a worker, and refuse any that would play other games than this machine."""
        with self._speaking():
            vet_scheduler(self.client)
            deadline = time.monotonic() + _SECONDS_FOR_A_FIRST_WORKER
            while not self._count_heads():
                if time.monotonic() > deadline:
                    raise RunError(
                        "the Dask scheduler has no workers; start some with `dask worker ADDRESS`."
                    )
                time.sleep(0.25)

    def play(self, shipment: Shipment, tasks: Iterable[Task]) -> Generator[Played, None, None]:
        """In the order given. Dask itself plays a lost worker's tasks again."""
        waiting, in_flight = iter(tasks), deque[_Sent]()
        try:
            with self._speaking():
                while True:
                    room = _TASKS_A_THREAD * max(self.workers, 1) - len(in_flight)
                    in_flight.extend(map(_Sent, islice(waiting, max(0, room))))
                    if not in_flight:
                        return
                    played = self._first_result(shipment, in_flight)
                    in_flight.popleft().future.release()
                    yield played
        finally:
            for sent in in_flight:
                if sent.future:
                    sent.future.release()

    def _first_result(self, shipment: Shipment, in_flight: deque[_Sent]) -> Played:
        while True:
            if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_HEAD_COUNTS:
                self._count_heads()
            if time.monotonic() - self._manned_at > _SECONDS_WITHOUT_WORKERS:
                raise RunError(f"the Dask cluster has had no workers for two minutes. {_KEPT}")
            if not self._vetted:
                time.sleep(0.25)
                continue
            for sent in in_flight:
                if sent.workers.isdisjoint(self._vetted):
                    self._send(shipment, sent)
            with suppress(TimeoutError):
                in_flight[0].future.exception(timeout=_SECONDS_BETWEEN_HEAD_COUNTS)
                return in_flight[0].future.result(timeout=_SECONDS_WITHOUT_WORKERS)

    def _send(self, shipment: Shipment, sent: _Sent) -> None:
        """To vetted workers only, since one that joins later might crash on the task as it reads it."""
        if sent.times == _MOST_SENDINGS:
            raise RunError(_KILLS_WORKERS)
        if sent.future:
            sent.future.release()
        sent.workers, sent.times = self._vetted, sent.times + 1
        sent.future = self.client.submit(
            play_shipped, shipment, sent.task, workers=list(sent.workers), pure=False
        )

    def _count_heads(self) -> int:
        if self.client.status != "running":
            raise CancelledError
        threads = self.client.nthreads()
        if newcomers := threads.keys() - self._vetted:
            self._vetted |= vetted_workers(self.client, newcomers)
        self._vetted &= frozenset(threads)
        self.workers, self._counted_at = sum(threads[worker] for worker in self._vetted), time.monotonic()
        if self.workers:
            self._manned_at = self._counted_at
        return self.workers

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise RunError(_KILLS_WORKERS) from None
        except (CancelledError, OSError, RuntimeError) as fault:
            reason = f" ({fault})" if isinstance(fault, RuntimeError) else ""
            raise RunError(f"the connection to the Dask scheduler was lost{reason}. {_KEPT}") from None
