"""A real Dask scheduler and worker processes, which listen on this machine's loopback address alone."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

_LOOPBACK_ONLY = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LoopbackCluster:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        contact = folder / "scheduler.json"
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", str(contact))
        deadline = time.monotonic() + 120
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            if time.monotonic() > deadline:
                self.__exit__()
                raise TimeoutError("the scheduler did not start")
            time.sleep(0.05)
        self.address: str = json.loads(contact.read_text())["address"]

    def add_worker(self, name: str, environment: Mapping[str, str] | None = None) -> None:
        options = ("--name", name, "--nthreads", "1", "--no-nanny")
        self._start(name, "worker", self.address, *options, environment=environment)

    def _start(self, name: str, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
        home = self._folder / name
        home.mkdir(parents=True)
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK_ONLY]
            self.processes[name] = subprocess.Popen(
                command, cwd=home, env=environment, stdout=log, stderr=log
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.kill()
            process.wait()
