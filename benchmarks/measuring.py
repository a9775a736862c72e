"""Timing contestants in turn, and printing how they compare."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version

from llvmlite import binding

ROUNDS = 25  # many short ones, so that each pair of timings meets the same weather
Contestant = Callable[[], float]  # does some work, and returns how much
Rates = dict[str, list[float]]


def hardware() -> str:
    features = binding.get_host_cpu_features()
    vectors = next((name for name in ("avx512f", "avx2", "neon") if features.get(name)), "no wide vectors")
    software = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "pyarrow"))
    processor = f"{binding.get_host_cpu_name()} ({vectors}), {os.cpu_count()} cores"
    return f"{processor}; {platform.system()}, Python {platform.python_version()}, {software}"


@contextmanager
def on_one_core() -> Iterator[None]:
    """Or else a contestant's other threads would have a core to themselves."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def race(contestants: Mapping[str, Contestant], unit: str, rounds: int = ROUNDS) -> Rates:
    """Alternate the contestants, so that a busy spell on the machine slows them all alike."""
    rates: Rates = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, contestant in contestants.items():
            started = time.perf_counter()
            work = contestant()
            rates[name].append(work / (time.perf_counter() - started))
    for name, measured in rates.items():
        show_spread(name, measured, unit)
    return rates


def show_spread(name: str, values: Sequence[float], unit: str) -> None:
    print(f"  {name:<52} {_spread(values, ',.0f' if min(values) > 100 else '.3g')} {unit}", flush=True)


def show_ratio(
    name: str, ours: Sequence[float], theirs: Sequence[float], goal: float, at_most: bool = False
) -> None:
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    show_goal(name, ratios, goal, at_most, "x")


def show_goal(name: str, values: Sequence[float], goal: float, at_most: bool, unit: str) -> None:
    median = statistics.median(values)
    verdict = "met" if (median <= goal if at_most else median >= goal) else "MISSED"
    bound = "at most" if at_most else "at least"
    print(f"= {name:<52} {_spread(values, '.3g')} {unit}; goal {bound} {goal:g}: {verdict}", flush=True)


def _spread(values: Sequence[float], style: str) -> str:
    median = format(statistics.median(values), style)
    return median if len(values) == 1 else f"{median} ({min(values):{style}} to {max(values):{style}})"


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


# A child's peak memory starts from its parent's, so a small process stands in between.
_GO_BETWEEN = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run_command(*arguments: object) -> Usage:
    """Run `simkit` in a process of its own, and measure its time and peak memory."""
    command = [sys.executable, "-m", "simkit", *map(str, arguments)]
    seconds, peak = subprocess.check_output([sys.executable, "-S", "-c", _GO_BETWEEN, *command]).split()
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return Usage(float(seconds), int(peak) * bytes_a_unit / 1e6)
