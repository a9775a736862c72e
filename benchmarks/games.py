"""Each built-in game against Tough Luck: general engine, four `basic` players, one core"""

import os
import subprocess
import sys
import tempfile

from benchmarks.kernels import games_played
from benchmarks.measuring import race, show_ratio

GOALS = {"trump-the-loser": 0.6, "royal-hush": 0.1}
GAMES = {"tough-luck": 100_000, "trump-the-loser": 200_000, "royal-hush": 30_000}

_TIME_A_COMPILE = """
import sys, time
from benchmarks.kernels import simulator_for
started = time.perf_counter()
simulator_for(sys.argv[1])
print(time.perf_counter() - started)
"""


def first_compile_seconds(game: str) -> float:
    with tempfile.TemporaryDirectory() as empty_cache:
        environment = {**os.environ, "SIMKIT_CACHE_DIR": empty_cache}
        return float(subprocess.check_output([sys.executable, "-c", _TIME_A_COMPILE, game], env=environment))


def main() -> None:
    rates = race({game: games_played(game, games) for game, games in GAMES.items()}, "games a second")
    for game, goal in GOALS.items():
        show_ratio(f"{game} against tough-luck", rates[game], rates["tough-luck"], goal)

    seconds = {game: first_compile_seconds(game) for game in GAMES}
    print("  first compile: " + ", ".join(f"{game} {taken:.1f} s" for game, taken in seconds.items()))
    for game in GOALS:
        show_ratio(f"compiling {game} against tough-luck", [seconds[game]], [seconds["tough-luck"]], 5, True)
