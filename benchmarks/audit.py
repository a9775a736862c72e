"""The time that `simkit audit` takes against its budget, on the game that `new-game` writes"""

import contextlib
import json
import tempfile
from pathlib import Path

from benchmarks.measuring import run_command, show_goal

BUDGETS = (0.1, 0.5, 1)  # minutes


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        run_command("new-game", "loot")
        audit = ("audit", "loot.py", "--out", "audit", "--overwrite", "--minutes")
        run_command(*audit, 0.01)  # so that the kernels are in the cache
        for minutes in BUDGETS:
            seconds = run_command(*audit, minutes).seconds
            seconds -= json.loads(Path("audit/manifest.json").read_bytes())["notes"]["compiling_seconds"]
            print(f"  a budget of {60 * minutes:g} s took {seconds:.1f} s, compiling aside")
            show_goal("distance from the budget", [100 * abs(seconds / 60 / minutes - 1)], 20, True, "%")
