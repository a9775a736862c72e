"""Reporting on ten million games of Tough Luck, against playing them on the general engine on one core"""

import tempfile
from pathlib import Path

from benchmarks.measuring import run_command, show_goal, show_ratio

GAMES = 10_000_000
ROUNDS = 2


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        play = ("run", "tough-luck", "--engine", "general", "--threads", 1, "--out", folder, "--overwrite")
        run_command(*play, "--games", 10)  # so that compiling is not timed
        run_command("report", folder)
        rounds = [
            (run_command(*play, "--games", GAMES), run_command("report", folder)) for _ in range(ROUNDS)
        ]
    for played, reported in rounds:
        print(f"  playing took {played.seconds:.1f} s, and reporting {reported.seconds:.1f} s")
    playing, reporting = ([usage.seconds for usage in side] for side in zip(*rounds, strict=True))
    show_ratio("time to report against time to play", reporting, playing, 1, at_most=True)
    show_goal("peak memory of `simkit report`", [usage.megabytes for _, usage in rounds], 1000, True, "MB")
