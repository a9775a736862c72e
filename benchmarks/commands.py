"""Whole commands against their parts: default Tough Luck"""

import compileall
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import simkit
from benchmarks.kernels import simulator_for
from benchmarks.measuring import on_one_core, race, run_command, show_ratio

GAMES, CHUNK = 20_000_000, 250_000


def main() -> None:
    simulator = simulator_for("tough-luck", lanes=True)
    compileall.compile_dir(Path(simkit.__file__).parent, quiet=1)  # as an installer does

    def run(games: int, threads: int, engine: str = "auto") -> int:
        flags = "--games", games, "--threads", threads, "--engine", engine
        with tempfile.TemporaryDirectory() as scratch:
            run_command("run", "tough-luck", *flags, "--out", Path(scratch))
        return games

    def general_kernel() -> int:
        return sum(simulator.play(first, CHUNK).count for first in range(0, GAMES, CHUNK))

    def kernel() -> int:
        return sum(simulator.play_in_lanes(first, CHUNK).count for first in range(0, GAMES, CHUNK))

    def two_processes() -> int:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(run, [GAMES // 2] * 2, [1, 1]))

    def imports() -> int:
        subprocess.run([sys.executable, "-c", "import numba, pandas, pyarrow"], check=True)
        return 1

    with on_one_core():
        starts = {
            "a warm run of 1,000 games": lambda: run(1000, 1) / 1000,
            "importing numba, pandas and pyarrow": imports,
        }
        warm, importing = race(starts, "times a second").values()
        show_ratio("time of a warm run against those imports", importing, warm, 2, at_most=True)
        whole, alone = race(
            {"`simkit run`, one core": lambda: run(GAMES, 1), "its kernel": kernel}, "games a second", 5
        ).values()
        show_ratio("a whole run against its kernel", whole, alone, 0.7)
        general = {
            "`simkit run --engine general`": lambda: run(GAMES, 1, "general"),
            "its kernel": general_kernel,
        }
        whole, alone = race(general, "games a second", 3).values()
        show_ratio("the same on the general engine", whole, alone, 0.85)
    pairs = {"`simkit run`, two threads": lambda: run(GAMES, 2), "two one-thread processes": two_processes}
    threads, processes = race(pairs, "games a second", 5).values()
    show_ratio("two threads against two processes", threads, processes, 0.9)
