"""Play chunks on a Dask cluster. Workers send back bytes and counts; only this machine writes."""

import atexit
import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from simkit.errors import InputError, RunError
from simkit.runs.chunks import Played, Task
from simkit.runs.workers.shipping import Shipment, play_shipped, refuse_worker, versions_here

_SECONDS_TO_CONNECT = 6
_SECONDS_FOR_A_FIRST_WORKER = 15
_SECONDS_WITHOUT_WORKERS = 120
_SECONDS_BETWEEN_HEAD_COUNTS = 2
_TASKS_A_THREAD = 3  # one playing, one waiting, and one that finished out of turn
_KEPT = "The games stored so far are kept; give the same command again to go on."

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
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)
    logging.getLogger("tornado").setLevel(logging.CRITICAL + 1)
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


def _versions_asker() -> Callable[[], dict[str, str]]:
    # A nested function travels by value, so that it runs on a worker that has no simkit at all.
    def versions() -> dict[str, str]:
        try:
            from simkit.runs.workers.shipping import versions_here
        except ImportError:
            return {}
        return versions_here()

    return versions


class Cluster:
    def __init__(self, client: Any) -> None:
        self.client, self.workers = client, 0  # in threads
        self._vetted: set[str] = set()
        self._counted_at = self._manned_at = 0.0

    def muster(self) -> None:
        """Wait for a worker, and refuse any that would play other games than this machine."""
        with self._speaking():
            deadline = time.monotonic() + _SECONDS_FOR_A_FIRST_WORKER
            while not self._count_heads():
                if time.monotonic() > deadline:
                    raise RunError(
                        "the Dask scheduler has no workers; start some with `dask worker ADDRESS`."
                    )
                time.sleep(0.25)

    def play(self, shipment: Shipment, tasks: Iterable[Task]) -> Generator[Played, None, None]:
        """In the order given. Dask itself plays a lost worker's tasks again."""
        waiting, in_flight = iter(tasks), deque[Any]()
        try:
            with self._speaking():
                while True:
                    for task in islice(
                        waiting, max(0, _TASKS_A_THREAD * max(self.workers, 1) - len(in_flight))
                    ):
                        in_flight.append(self.client.submit(play_shipped, shipment, task, pure=False))
                    if not in_flight:
                        return
                    played = self._result(in_flight[0])
                    in_flight.popleft().release()
                    yield played
        finally:
            for future in in_flight:
                future.release()

    def _result(self, future: Any) -> Played:
        while True:
            if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_HEAD_COUNTS:
                self._count_heads()
            if time.monotonic() - self._manned_at > _SECONDS_WITHOUT_WORKERS:
                raise RunError(f"the Dask cluster has had no workers for two minutes. {_KEPT}")
            with suppress(TimeoutError):
                future.exception(timeout=_SECONDS_BETWEEN_HEAD_COUNTS)
                return future.result()

    def _count_heads(self) -> int:
        if self.client.status != "running":
            raise CancelledError
        threads = self.client.nthreads()
        self.workers, self._counted_at = sum(threads.values()), time.monotonic()
        if threads:
            self._manned_at = self._counted_at
        if newcomers := list(threads.keys() - self._vetted):
            found = self.client.run(_versions_asker(), workers=newcomers, on_error="ignore")
            for address, theirs in found.items():
                if theirs != versions_here():
                    name = self.client.run(lambda dask_worker: dask_worker.name, workers=[address])[address]
                    refuse_worker(name, theirs, versions_here())
                self._vetted.add(address)
        return self.workers

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise RunError(
                f"one chunk of games killed several workers in turn; see their logs. {_KEPT}"
            ) from None
        except (CancelledError, OSError, RuntimeError) as fault:
            reason = f" ({fault})" if isinstance(fault, RuntimeError) else ""
            raise RunError(f"the connection to the Dask scheduler was lost{reason}. {_KEPT}") from None
