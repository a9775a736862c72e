"""Whole commands on every core, from 10 to 100 million games of Tough Luck"""

import tempfile
from pathlib import Path

from benchmarks.measuring import Usage, run_command, show_goal, show_ratio

SMALL, LARGE = 10_000_000, 100_000_000


def measure(games: int) -> dict[str, Usage]:
    with tempfile.TemporaryDirectory() as scratch:
        used = {
            "run": run_command("run", "tough-luck", "--games", games, "--out", scratch),
            "report": run_command("report", scratch),
        }
        stored = sum(file.stat().st_size for file in Path(scratch).rglob("*.parquet"))
    for command, usage in used.items():
        print(f"  {command} of {games:,} games: {usage.seconds:.1f} s, {usage.megabytes:.0f} MB")
    print(f"  stored: {stored / games:.1f} bytes a game")
    return used


def main() -> None:
    with tempfile.TemporaryDirectory() as compiling:
        run_command("run", "tough-luck", "--games", 10, "--out", compiling)
    small, large = measure(SMALL), measure(LARGE)
    show_goal("`simkit run` of ten million games", [small["run"].megabytes], 500, True, "MB")
    for command in small:
        before, after = small[command], large[command]
        show_ratio(
            f"memory of {command}, ten times the games", [after.megabytes], [before.megabytes], 1.2, True
        )
        show_ratio(f"time of {command}, ten times the games", [after.seconds], [before.seconds], 10, True)
