"""Two one-thread Dask workers against two local threads: Tough Luck with a search player"""

import tempfile
from pathlib import Path
from typing import Any

from distributed import Client

import simkit
from benchmarks.loopback import LoopbackCluster
from benchmarks.measuring import race, show_ratio

SCENARIO = {
    "game": "tough-luck",
    "strategies": ["search:worlds=32", "basic", "basic", "basic"],
    "rotate": True,
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, LoopbackCluster(Path(scratch)) as cluster:

        def play(games: int, **where: Any) -> int:
            return simkit.run(
                SCENARIO, games=games, out=Path(scratch, "run"), overwrite=True, **where
            ).games_played

        for name in ("one", "two"):
            cluster.add_worker(name)
        with Client(cluster.address) as client:
            client.wait_for_workers(2)
            play(200, scheduler=client)  # so that both have loaded the kernel
            contestants = {
                "two workers": lambda: play(5000, scheduler=client),
                "two threads": lambda: play(5000, threads=2),
            }
            workers, threads = race(contestants, "games a second", rounds=3).values()
    show_ratio("workers against threads", workers, threads, 0.8)
